import { changesOf, changesOfRejected, lengthOf } from '../../model/changes.ts';
import type { Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { isRejected, type RejectedRow, type Row } from '../../model/row.ts';
import { type Entry, type MergeContext, RowEdit } from './row-edit.ts';

/** A batch this small dies young, so the garbage collector never has to copy it and the heap stays flat. */
const MOST_CHANGES = 1000;
const MOST_LENGTH = 1_000_000;

/** Rows that are written together, grouped by the SKUs that they speak of. */
export class Batch {
  readonly entries: Entry[] = [];
  readonly edits = new Map<Key, RowEdit>();
  readonly #context: MergeContext;
  readonly #copiesChains: boolean;
  #changes = 0;
  #length = 0;

  constructor(context: MergeContext, copiesChains: boolean) {
    this.#context = context;
    this.#copiesChains = copiesChains;
  }

  get isFull(): boolean {
    return Math.max(this.#changes, this.entries.length) >= MOST_CHANGES || this.#length >= MOST_LENGTH;
  }

  add(row: Row | RejectedRow, line: number): void {
    const { origin } = this.#context;
    const length = isRejected(row) ? 0 : lengthOf(row);
    const entry: Entry = {
      row,
      line,
      outcome: 'unchanged',
      rejection: isRejected(row) ? row.cause : excessOf(row, length),
    };
    const isSound = !isRejected(row) && entry.rejection === null;
    const changes = isSound ? changesOf(row, line, origin, this.#copiesChains) : changesOfRejected(row, line, origin);
    for (const change of changes) {
      const edit = this.edits.get(change.key);
      if (edit) {
        edit.changes.push(change);
        edit.entries.push(entry);
      } else {
        this.edits.set(change.key, new RowEdit(this.#context, change, entry));
      }
    }
    this.entries.push(entry);
    this.#changes += changes.length;
    this.#length += length;
  }
}

function excessOf(row: Row, length: number): string | null {
  if (length > LIMITS.rowLength)
    return `the product is too large: ${length} characters, and the limit is ${LIMITS.rowLength}`;
  if (row.links.length <= LIMITS.successors) return null;
  const successors = row.links.filter(({ old }) => old === row.sku).length;
  return successors > LIMITS.successors
    ? `the row names ${successors} successors, and the limit is ${LIMITS.successors}`
    : null;
}
