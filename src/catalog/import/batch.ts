import { type Change, changesOf, changesOfRejected, lengthOf } from '../../model/changes.ts';
import type { Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { isRejected, type RejectedRow, type Row } from '../../model/row.ts';
import type { ChainLedger } from './chain-ledger.ts';
import { type Entry, type MergeContext, RowEdit } from './row-edit.ts';

/** Long rows fill a batch sooner. */
const USUAL_ROW_LENGTH = 500;

/** Rows that are written together, grouped by the SKUs that they speak of. */
export class Batch {
  readonly entries: Entry[] = [];
  readonly edits = new Map<Key, RowEdit>();
  readonly #context: MergeContext;
  readonly #size: number;
  readonly #chains: ChainLedger;
  readonly #copiesChains: boolean;
  #changes = 0;
  #length = 0;

  constructor(context: MergeContext, size: number, chains: ChainLedger, copiesChains: boolean) {
    this.#size = size;
    this.#chains = chains;
    this.#context = context;
    this.#copiesChains = copiesChains;
  }

  get isFull(): boolean {
    return Math.max(this.#changes, this.entries.length, this.#length / USUAL_ROW_LENGTH) >= this.#size;
  }

  add(row: Row | RejectedRow, line: number): void {
    const length = isRejected(row) ? 0 : lengthOf(row);
    const rejection = isRejected(row) ? row.cause : excessOf(row, length);
    this.addEntry({ row, line, outcome: 'unchanged', rejection, split: null });
    this.#length += length;
  }

  addEntry(entry: Entry): void {
    const changes = this.#changesOf(entry);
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
  }

  #changesOf(entry: Entry): Change[] {
    const { row, line } = entry;
    const { origin } = this.#context;
    if (isRejected(row) || entry.rejection !== null) return changesOfRejected(row, line, origin);
    if (!this.#chains.covers(entry, row)) return changesOf(row, line, origin, this.#copiesChains);
    const ownLinks = row.links.filter(({ old }) => old === row.sku);
    return changesOf({ ...row, links: ownLinks }, line, origin, this.#copiesChains).slice(0, 1);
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
