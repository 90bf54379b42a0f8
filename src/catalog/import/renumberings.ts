/**
 * Finds the numbers that a feed gives to another part while it names them as the old numbers of their former parts. Say
 * 100 was a seal and 200 a valve, and now the seal is 200 and the valve 300. The links 100 → 200 and 200 → 300 are both
 * true, but joined into a chain they would answer an order for a seal with a valve.
 */
import { type Contribution, textIn } from '../../model/items/facts.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import { plainValue } from '../../model/merging/statements.ts';
import { decodeEntry } from '../../model/rows/entry-codec.ts';
import type { Change } from '../../model/schemas/index.ts';
import { isOneName } from '../../model/search/words.ts';
import { shortened } from '../../model/text.ts';
import { entryTextOf } from '../journal/input-feeds.ts';
import { RunLookup } from '../runs/join.ts';
import type { Run } from '../runs/run.ts';
import type { ItemUpdate } from '../tasks/item-update.ts';
import { SAMPLE_LENGTH } from '../tasks/tally.ts';

/** One is enough to hold a feed, so more would only cost memory. */
const MOST_SUSPECTS = 50_000;

export class Renumberings {
  readonly #entries: Run;
  /** Numbers that get another name and a successor. Their successors' rows may come later in the feed's order. */
  readonly #suspects: { successor: Key; sku: string; from: string; to: string }[] = [];

  constructor(entries: Run) {
    this.#entries = entries;
  }

  /** `held` is what the feed's source said of the number before. */
  watch({ work: { entry } }: ItemUpdate, held: Contribution): void {
    const { values, links } = entry ?? {};
    if (!links || typeof values?.name !== 'string') return;
    const [from, to] = [textIn(held, 'name'), values.name];
    // The row of a replaced part often has a note for a name, such as "use 300".
    if (from === null || from === to || isOneName(from, to) || plainValue(values.status) === 'discontinued') return;
    for (const [successor] of links) {
      if (!successor || keyOf(to).includes(keyOf(successor)) || this.#suspects.length === MOST_SUSPECTS) continue;
      this.#suspects.push({
        successor: keyOf(successor),
        sku: String(values.sku),
        from: shortened(from, SAMPLE_LENGTH),
        to: shortened(to, SAMPLE_LENGTH),
      });
    }
  }

  /** The suspects whose old name the feed gives to their successor. */
  async found(): Promise<Change[]> {
    const lookup = new RunLookup([this.#entries]);
    const changes = new Map<string, Change>();
    for (const { successor, sku, from, to } of this.#suspects.toSorted((a, b) =>
      a.successor < b.successor ? -1 : 1,
    )) {
      const pair = await lookup.find(successor);
      const name = pair && decodeEntry(entryTextOf(pair)).values?.name;
      if (typeof name === 'string' && isOneName(name, from)) changes.set(sku, { sku, field: 'name', from, to });
    }
    return [...changes.values()];
  }
}
