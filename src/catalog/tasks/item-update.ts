/** Merges a plan's work into items, and says what that does. A rehearsal stops here; an import writes the result. */
import { descriptionIn, isDormant, revived, undescribed } from '../../model/items/archiving.ts';
import { contributionOf, emptyContribution, type Facts, type Receipt, saysNothing } from '../../model/items/facts.ts';
import { type Item, withFacts } from '../../model/items/item.ts';
import { merge, mergeWithinLimit, withContribution, withRanks } from '../../model/merging/merge.ts';
import type { HeaderHas } from '../../model/merging/statements.ts';
import type { Archive } from '../archive/archive.ts';
import type { Headers } from '../journal/headers.ts';
import { cutToLength, receiptFor } from './receipt.ts';
import type { KeyWork, WritePlan } from './write-plan.ts';

export interface ItemUpdate {
  work: KeyWork;
  /** What the feed meets: the stored item, less an earlier reading that it replaces. */
  before: Item;
  /** The stored item itself where nothing is to be written. */
  after: Item;
  /** Of this write, or of the one that an earlier run of the task made. */
  receipt: Receipt | undefined;
  /** The feed is its source's first. */
  isFirst: boolean;
}

/** `stored[n]` is the item of `slice[n]`. */
export async function updateItems(
  { archive, headers }: { archive: Archive; headers: Headers },
  plan: WritePlan,
  slice: readonly KeyWork[],
  stored: readonly Item[],
): Promise<ItemUpdate[]> {
  const run = (returning: ReadonlyMap<string, Item>): Promise<ItemUpdate[]> =>
    headers.merging((headerHas) =>
      slice.map((work, at) => revise(plan, work, stored[at] as Item, returning.get(work.key), headerHas)),
    );
  const updates = await run(new Map());
  const stubs = stored.filter((item, at) => {
    const { work, after } = updates[at] as ItemUpdate;
    if (!item.view.isArchived || after === item) return false;
    return work.revives || !isDormant(after) || descriptionIn(work.others) !== '';
  });
  // A revival leaves the archive's copy where it is: a slower reader may still be on its way there.
  return stubs.length === 0 ? updates : run(await archive.complete(stubs));
}

/** `whole` is the archived product with its description, where it may have to come back. */
function revise(
  plan: WritePlan,
  work: KeyWork,
  stored: Item,
  whole: Item | undefined,
  headerHas: HeaderHas,
): ItemUpdate {
  const { task, step, origin, rebuilds, isFirst } = plan;
  const done = stored.facts.receipts?.find((receipt) => receipt.task === task);
  const untouched = { work, before: stored, after: stored, receipt: done, isFirst };
  // An undo first finishes its source's earlier tasks, so one that finds its mark has nothing left to do.
  if (done || contributionOf(stored.facts, origin.source).rebuiltAt >= step) return untouched;
  if (plan.act === 'rank' && stored.facts.contributions.length < 2) return untouched;

  let facts: Facts = (whole ?? stored).facts;
  if (rebuilds) facts = withContribution(facts, emptyContribution(origin.source, step));
  for (const contribution of work.others) facts = mergeWithinLimit(facts, contribution, step, headerHas).facts;
  for (const silence of work.silences) {
    if (!saysNothing(contributionOf(facts, silence.source))) facts = merge(facts, silence, step, headerHas);
  }
  const before = rebuilds && work.own ? withFacts(stored, withRanks(facts, plan.ranks)) : stored;
  const merged = work.own ? mergeWithinLimit(facts, work.own, step, headerHas) : { facts, isWhole: true };
  facts = withRanks(merged.facts, plan.ranks);
  const chain = work.entry?.chain;
  // Another chain of the same length is not worth a write of its own.
  if (chain && chain.length > (facts.chain?.length ?? 0) - Number(facts !== stored.facts)) facts = { ...facts, chain };
  if (facts === stored.facts && merged.isWhole && !(work.revives && stored.view.isArchived)) return untouched;

  let after = withFacts(stored, facts);
  // The archive's copy is frozen, so even a newer stamp on the description brings the product back.
  if (
    whole &&
    (work.revives ||
      !isDormant(after) ||
      descriptionIn(facts.contributions) !== descriptionIn(whole.facts.contributions))
  ) {
    after = revived(after);
  }
  const receipt = receiptFor(plan, work, whole ?? stored, after, merged.isWhole);
  if (after.view.isArchived) after = withFacts(stored, undescribed(facts));
  const open = stored.facts.receipts?.filter((other) => !plan.isFinished(other.task, other.step)) ?? [];
  return {
    work,
    before,
    after: { ...after, facts: { ...after.facts, receipts: [...open, cutToLength(receipt)] } },
    receipt,
    isFirst,
  };
}
