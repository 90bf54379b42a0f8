/**
 * Rebuilds each item from the kept feeds, the ranks and its own corrections, and compares it with the stored one.
 *
 * Imports may run meanwhile, so an item that differs is at first only a *suspect*: a task that began after the check
 * may have written it. A second pass looks at the suspects with a newer view of the journal. That view knows every task
 * that had written an item by the first pass, so an item that has not changed since, and still differs, is damaged.
 */
import { throwIfAborted } from '../../model/errors.ts';
import { revived } from '../../model/items/archiving.ts';
import { changesBetween } from '../../model/items/differences.ts';
import { carries } from '../../model/items/effective-sources.ts';
import {
  type Contribution,
  contributionOf,
  emptyContribution,
  kindOf,
  rankOf,
  saysNothing,
} from '../../model/items/facts.ts';
import { type Item, withFacts } from '../../model/items/item.ts';
import { offersOf, sameOffers } from '../../model/items/offers.ts';
import { ownViewOf, type View } from '../../model/items/view.ts';
import type { Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { batchesOf } from '../../model/lists.ts';
import { lengthOf, withRanks } from '../../model/merging/merge.ts';
import { shortened } from '../../model/text.ts';
import type { Finding } from '../../stores/store.ts';
import { readItems } from '../item-writer.ts';
import { type JoinedRow, join } from '../runs/join.ts';
import { type Run, RunWriter } from '../runs/run.ts';
import type { Scratch } from '../runs/scratch.ts';
import type { Services } from '../services.ts';
import { editItems } from '../tasks/edit-items.ts';
import { KeptFeeds } from './kept-feeds.ts';

const QUOTED_LENGTH = 80;

interface Comparison {
  services: Services;
  /** Every key that has an item. */
  storedKeys: Run;
  scratch: Scratch;
  repair: boolean;
  signal: AbortSignal | undefined;
  onFinding(finding: Finding): void;
}

interface Difference {
  row: JoinedRow;
  stored: Item;
  rebuilt: Item;
  message: string;
}

/** Returns how many SKUs could not be compared, because a task is still writing them. */
export async function compareWithFeeds(comparison: Comparison): Promise<number> {
  const { services, storedKeys, scratch, repair, onFinding } = comparison;
  let pending = 0;
  const suspects = await withKeptFeeds(services, async (kept) => {
    const writer = new RunWriter(scratch);
    pending = 0;
    for await (const found of differences(comparison, kept, [storedKeys, ...kept.runs], [])) {
      for (const { stored } of found.differences) writer.add(stored.key, String(stored.revision));
      await writer.flush();
      pending += found.pending;
    }
    return writer.end();
  });
  if (suspects.size === 0) return pending;

  // An expiry may make this pass start again, and what it has reported by then must not come twice.
  let reported = '';
  await withKeptFeeds(services, async (kept) => {
    for await (const found of differences(comparison, kept, [suspects], kept.runs)) {
      const isUnchanged = ({ row, stored }: Difference): boolean =>
        row.pairs.some(({ run, text }) => run === suspects && text === String(stored.revision));
      const damaged = found.differences.filter((one) => one.row.key > reported && isUnchanged(one));
      const mended = repair && damaged.length > 0 ? await mend(services, damaged) : null;
      for (const { stored, message } of damaged)
        onFinding({ key: stored.key, message, repaired: mended?.has(stored.key) ?? false });
      reported = damaged.at(-1)?.row.key ?? reported;
    }
  });
  return pending;
}

async function withKeptFeeds<T>(services: Services, work: (kept: KeptFeeds) => Promise<T>): Promise<T> {
  return services.journal.reading(async () => work(await KeptFeeds.open(services)));
}

async function* differences(
  { services, scratch, signal }: Comparison,
  kept: KeptFeeds,
  visited: readonly Run[],
  consulted: readonly Run[],
): AsyncIterable<{ differences: Difference[]; pending: number }> {
  const { store, archive, headers } = services;
  const ranks = kept.view.ranks();
  for await (const [batch] of join(visited, consulted, scratch)) {
    for (const rows of batchesOf(batch, store.pace.writes)) {
      throwIfAborted(signal);
      const items = await readItems(
        store,
        rows.map(({ key }) => key),
      );
      const { whole } = await archive.find(items);
      let pending = 0;
      const differences = await headers.merging((headerHas) => {
        pending = 0;
        return rows.flatMap((row, at): Difference | [] => {
          const item = items[at] as Item;
          const stored = item.view.isArchived ? whole.get(item.key) : item;
          // A product whose archived copy is lost has been reported as that.
          if (!stored) return [];
          if (kept.isBeingWritten(row.pairs, stored.facts.contributions)) {
            pending++;
            return [];
          }
          const contributions = inPlaceOf(stored, kept.contributions(row.pairs, headerHas));
          const rebuilt = withFacts(stored, withRanks({ ...stored.facts, contributions }, ranks), stored.facts.day);
          const message = differenceBetween(stored, rebuilt);
          // Which rows an item past the size limit has refused depends on the order of the imports.
          return message && lengthOf(rebuilt.facts) <= LIMITS.itemLength ? { row, stored, rebuilt, message } : [];
        });
      });
      yield { differences, pending };
    }
  }
}

/** Keeps the marks that undos have left, which tell slow writers of earlier tasks to leave the item alone. */
function inPlaceOf({ facts }: Item, rebuilt: readonly Contribution[]): Contribution[] {
  const gone = facts.contributions.filter(({ source }) => !rebuilt.some((one) => one.source === source));
  return [...rebuilt, ...gone.map(({ source }) => emptyContribution(source))].map((one) => ({
    ...one,
    rebuiltAt: contributionOf(facts, one.source).rebuiltAt,
  }));
}

/** Stamps are not compared, since a skipped row rightly keeps an older one. All that they decide is. */
function differenceBetween(stored: Item, rebuilt: Item): string | null {
  const shown = viewDifference(stored.view, rebuilt.view);
  if (shown) return shown;
  const isShared = rebuilt.facts.contributions.filter((one) => !saysNothing(one)).length > 1;
  // What a rank or a correction hides today may show tomorrow, so each source's own values are compared too.
  const isAllShown = rebuilt.facts.contributions.length === 1 && !stored.facts.corrections;
  const day = rebuilt.facts.day ?? stored.facts.day;
  for (const expected of rebuilt.facts.contributions) {
    const { source } = expected;
    const held = contributionOf(stored.facts, source);
    const hidden = !isAllShown && viewDifference(ownViewOf(held, day), ownViewOf(expected, day));
    if (hidden) return `for ${source}, ${hidden}`;
    if (carries(held) !== carries(expected))
      return `${source} ${carries(held) ? 'does not list it' : 'lists it'}, by its feeds`;
    if (isShared && !saysNothing(expected) && rankOf(held) !== rankOf(expected)) {
      return `it has ${source} at rank ${rankOf(held)}, not ${rankOf(expected)}`;
    }
    if (!saysNothing(expected) && !saysNothing(held) && kindOf(held) !== kindOf(expected)) {
      return `it has ${source} as ${kindOf(held) ?? 'of no kind'}, not as ${kindOf(expected) ?? 'of no kind'}`;
    }
  }
  return sameOffers(offersOf(stored), offersOf(rebuilt)) ? null : 'an offer differs from its feeds';
}

function viewDifference(stored: View, rebuilt: View): string | null {
  if (JSON.stringify(stored) === JSON.stringify(rebuilt)) return null;
  if (stored.isProduct !== rebuilt.isProduct)
    return rebuilt.isProduct ? 'the product is missing' : 'no feed has this product';
  const [change] = changesBetween(stored, rebuilt);
  const quoted = (value: string | null): string =>
    value === null ? 'none' : JSON.stringify(shortened(value, QUOTED_LENGTH));
  return change
    ? `${change.field} is ${quoted(change.from)}, but its feeds say ${quoted(change.to)}`
    : 'it differs from its feeds';
}

/** Returns the keys that it has mended. An item that somebody has written meanwhile is left for the next check. */
async function mend(services: Services, damaged: readonly Difference[]): Promise<Set<Key>> {
  const byKey = new Map(damaged.map((one) => [one.stored.key, one]));
  const mended = new Set<Key>();
  await editItems(services, [...byKey.keys()], (items) =>
    items.map((item) => {
      const { stored, rebuilt } = byKey.get(item.key) as Difference;
      // The archive's copy cannot be changed, so a mended product comes back from there.
      const after = revived(rebuilt);
      if (item.revision === stored.revision || !differenceBetween(item, after)) mended.add(item.key);
      else mended.delete(item.key);
      return item.revision === stored.revision ? after : item;
    }),
  );
  await services.store.recover();
  return mended;
}
