import { type Change, changesOfRejected, type Origin } from '../../model/changes.ts';
import type { Watermarks } from '../../model/delisting.ts';
import { type Slot, type Statement, WITHDRAWN } from '../../model/facts.ts';
import type { Item } from '../../model/item.ts';
import { encodeFacts } from '../../model/item-codec.ts';
import type { Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { accountOf, merge } from '../../model/merge.ts';
import type { RejectedRow, Row } from '../../model/row.ts';
import type { Edit } from '../item-writer.ts';

/** A row on its way in. */
export interface Entry {
  readonly row: Row | RejectedRow;
  readonly line: number;
  outcome: 'created' | 'updated' | 'unchanged';
  rejection: string | null;
  split: SplitRow | null;
}

/** Shared by the two entries of a row that is written in two parts, so that it is counted once. */
export interface SplitRow {
  countedAs: Entry['outcome'] | 'rejected' | null;
}

/** A row met another value than its own in a slot. */
export interface Difference {
  statement: Statement;
  slot: Slot;
  rival: Statement | undefined;
  wins: boolean;
}

export interface MergeContext {
  origin: Origin;
  marks: Watermarks;
}

/** All that a batch of rows says about one SKU, and what came of it. */
export class RowEdit implements Edit {
  readonly key: Key;
  readonly #context: MergeContext;
  /** `changes[n]` comes from `entries[n]`. */
  readonly changes: Change[];
  readonly entries: Entry[];
  before!: Item;
  after!: Item;
  differences: Difference[] | null = null;
  /** Rows that would have made the item too large. */
  refused: Entry[] | null = null;

  constructor(context: MergeContext, change: Change, entry: Entry) {
    this.key = change.key;
    this.#context = context;
    this.changes = [change];
    this.entries = [entry];
  }

  get revives(): boolean {
    return this.changes.some(({ statement }) => statement?.values.sku !== undefined);
  }

  revise(item: Item, stored: Item): Item {
    this.before = stored;
    this.differences = null;
    this.refused = null;
    // Links are merged one against all, so a flood of them must meet the limit before it is merged.
    if (this.changes.length > LIMITS.successors && countLinks(this.changes) > LIMITS.successors) {
      return this.reviseWithinLimit(item);
    }
    this.after = this.#merge(item, this.changes);
    return this.#hasTooManyLinks(this.after) ? this.reviseWithinLimit(item) : this.after;
  }

  /** Takes rows in ever longer runs while they fit, and refuses the rest from the first that does not. */
  reviseWithinLimit(item: Item): Item {
    let fitting = item;
    let taken = 0;
    for (let run = 1; run > 0 && taken < this.changes.length; ) {
      const trial = this.#merge(fitting, this.changes.slice(taken, taken + run));
      if (!this.#fits(trial)) {
        run = Math.floor(run / 2);
      } else {
        fitting = trial;
        taken += run;
        run = Math.min(run * 2, LIMITS.successors);
      }
    }
    this.refused = this.entries.slice(taken);
    const listings = this.refused.flatMap(({ row, line }) => changesOfRejected(row, line, this.#context.origin));
    this.differences = null;
    const accepted = [...this.changes.slice(0, taken), ...listings.filter(({ key }) => key === this.key)];
    this.after = this.#withHopsFrom(taken, this.#merge(item, accepted));
    return this.after;
  }

  /** Other rows of a chain leave a link to its old end's own row. So it goes in, if it fits, even where that does not. */
  #withHopsFrom(first: number, item: Item): Item {
    const hops = this.changes
      .filter((_, at) => at >= first && ((this.entries[at] as Entry).row as Row).chain)
      .map((change) => ({ ...change, statement: null, links: change.links.filter(({ to }) => to) }));
    if (hops.length === 0 || countLinks(hops) > LIMITS.successors) return item;
    const trial = this.#merge(item, hops);
    return this.#fits(trial) ? trial : item;
  }

  #fits(item: Item): boolean {
    return !this.#hasTooManyLinks(item) && encodeFacts(item.facts).length <= LIMITS.itemLength;
  }

  #merge(item: Item, changes: readonly Change[]): Item {
    return merge(item, changes, this.#context.origin, this.#context.marks, (statement, slot, rival, wins) => {
      this.differences ??= [];
      this.differences.push({ statement, slot, rival, wins });
    });
  }

  #hasTooManyLinks(item: Item): boolean {
    return accountOf(item.facts, this.#context.origin.source).links.length > LIMITS.successors;
  }
}

function countLinks(changes: readonly Change[]): number {
  return changes.reduce((count, { links }) => count + links.length, 0);
}

/** Two rows of one feed state different values. */
export function isContradiction({ statement, slot, rival }: Difference): boolean {
  return rival?.feed === statement.feed && rival.values[slot] !== WITHDRAWN && statement.values[slot] !== WITHDRAWN;
}
