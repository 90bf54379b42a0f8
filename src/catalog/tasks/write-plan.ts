/**
 * Which keys a task writes, and what it merges into each. It reads runs and no item, and runs never change, so any
 * process can plan any task, twice or at once. Ranks and stock rivals do change, but whoever changes them writes too.
 */

import type { Contribution, Rank } from '../../model/items/facts.ts';
import type { Key } from '../../model/keys.ts';
import { conflicts } from '../../model/merging/conflicts.ts';
import { earliestFullList } from '../../model/merging/delisting.ts';
import { contributionFrom, type Entry, type Origin } from '../../model/rows/entry.ts';
import { decodeEntry, mayHaveFirstDays } from '../../model/rows/entry-codec.ts';
import { beginningWith, keyIn, stockConflictPrefix } from '../../model/search/tags.ts';
import { dayOf } from '../../model/time.ts';
import type { Store } from '../../stores/store.ts';
import { originOf, type SourceChange, taskIn } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { type JoinedBatch, type JoinedRow, join } from '../runs/join.ts';
import { cutLast, type Pair, type Run, runOfKeys } from '../runs/run.ts';
import { Scratch } from '../runs/scratch.ts';
import type { ChangedKeys } from './changed-keys.ts';
import { contributionIn, entryIn, entryTextOf, type FeedEntry, type InputFeed, InputFeeds } from './input-feeds.ts';
import { inputRunsOf } from './input-runs.ts';
import type { RowMark } from './row-mark.ts';
import { owns, type Shard } from './shard.ts';

export interface WritePlan {
  task: number;
  step: number;
  /** Of the feed that goes in, or else of the one that is undone. */
  origin: Origin;
  /** The source's contribution is made anew from what the plan gives. */
  rebuilds: boolean;
  act: SourceChange['kind'] | undefined;
  /** It is the first feed of its source. */
  isFirst: boolean;
  ranks: ReadonlyMap<Key, Rank>;
  /** Whether the task behind a receipt is known to be finished. */
  isFinished(task: number, step: number): boolean;
  /** In key order. The last may be empty. */
  slices(shard: Shard, size: number): AsyncGenerator<Slice>;
  /** The entries that need no write, some at a time. */
  skipped(): AsyncIterable<string[]>;
}

export interface Slice {
  work: KeyWork[];
  fraction: number;
}

/** What to merge into one item. */
export interface KeyWork {
  key: Key;
  /** What other feeds say: they come first. */
  others: Contribution[];
  /** That full feeds give no stock for it. Each counts only if the item has something of that source. */
  silences: Contribution[];
  /** What the task's own feed says, and the entry and rows behind that. */
  own: Contribution | null;
  entry: Entry | null;
  rows: RowMark[];
  /** No other feed bears on it. */
  isAlone: boolean;
  /** The feed that comes or goes has a row for it, which brings it back from the archive. */
  revives: boolean;
}

/** What the importer of the task's feed has, beside the store. */
export interface InHand {
  /** The feed's run, where it is only rehearsed. */
  staged?: Run | undefined;
  changedKeys?: ChangedKeys | undefined;
}

export async function writePlanOf(
  store: Store,
  view: JournalView,
  task: number,
  inHand: InHand = {},
): Promise<WritePlan> {
  const { staged, changedKeys } = inHand;
  const record = await view.requireFeed(Math.abs(task));
  const origin = originOf(record);
  const isOfSource = ({ source }: InputFeed): boolean => source === origin.source;
  const { own, undone, leading, merged, newerHeads, unfinished, skipping } = await inputRunsOf(
    store,
    view,
    task,
    staged,
  );
  const inputs = new InputFeeds([...new Set(merged)], origin.source);
  const between = new InputFeeds(skipping?.between ?? [], origin.source);
  const ranks = view.ranks();
  const isPeer = ({ source }: Contribution): boolean =>
    (ranks.get(source)?.[0] ?? 0) === (ranks.get(origin.source)?.[0] ?? 0);
  const hasRivals = origin.stock && !between.all.every(isOfSource);
  const rivalTags = await store.findTags(hasRivals ? [beginningWith(stockConflictPrefix(origin.source))] : []);
  const stockRivals = runOfKeys(rivalTags.flat().map(keyIn));
  const isRemoval = record.act?.kind === 'removal';
  const hasNewerHead = newerHeads.some(isOfSource);
  const sendsFullLists = !undone && !origin.lists && view.heads(record.source, true).length > 0;

  function isSkipped({ pairs }: JoinedRow): boolean {
    const text = textIn(pairs, own);
    if (!skipping || textIn(pairs, skipping.previous) !== text) return false;
    if (pairs.some(({ run }) => run === stockRivals)) return false;
    if (text !== null && beginsBetween(text, skipping.time, record.time)) return false;
    const rivals = between.contributions(pairs);
    const contribution = rivals.length > 0 && contributionFrom(entryIn(text), origin);
    return !contribution || !rivals.some((rival) => conflicts(contribution, rival, isPeer(rival)));
  }

  function workFor({ key, pairs }: JoinedRow): KeyWork {
    const pair = pairs.find(({ run }) => run === own?.run);
    const [text, marks] = pair ? cutLast(pair.text) : [null, '[]'];
    const entry = entryIn(text);
    const heard = pairs.flatMap((pair) => inputs.feedOf(pair) ?? []);
    // What no feed names any more is left blank: no later undo would come by to take a census off it.
    const isNamed = !undone || entry !== null || heard.some(isOfSource);
    // What an unfinished head has changed is left for it to write, and to count.
    const isDue = (feedEntry: FeedEntry): boolean =>
      !unfinished.has(feedEntry.input) || feedEntry.text === textIn(pairs, unfinished.get(feedEntry.input));
    const others = isNamed ? inputs.entries(pairs).filter(isDue).map(contributionIn) : [];
    if (sendsFullLists && entry?.values?.listed) others.push(earliestFullList(origin.source));
    return {
      key,
      others,
      silences: isNamed ? inputs.silences(pairs).filter(isDue).map(noStockSaid) : [],
      own: own && isNamed ? contributionFrom(entry, origin) : null,
      entry,
      rows: JSON.parse(marks),
      isAlone: heard.length === 0 && !hasNewerHead,
      revives: isRemoval || hasRow(entry) || hasRow(entryIn(textIn(pairs, undone))),
    };
  }

  const leadingRuns = new Set([own, undone, ...leading].flatMap((input) => input?.run ?? [])).add(stockRivals);
  const consulted = new Set([...merged, ...between.all, ...unfinished.values()].flatMap((input) => input?.run ?? []));
  const runs = [...new Set([...leadingRuns, ...consulted])];

  async function* compared(): AsyncIterable<JoinedBatch> {
    const scratch = new Scratch();
    try {
      yield* join([...leadingRuns], runs.slice(leadingRuns.size), scratch);
    } finally {
      await scratch.close();
    }
  }

  async function* unskipped(): AsyncIterable<JoinedBatch> {
    for await (const [rows, fraction] of compared()) {
      yield [skipping ? rows.filter((row) => !isSkipped(row)) : rows, fraction];
    }
  }

  /** All that decides which keys are skipped, and which pairs the others have. */
  function termsOf({ previous, between }: NonNullable<typeof skipping>): string {
    const ids = (some: Iterable<Run>): unknown[] => [...some].map((run) => (run === own?.run ? 'own' : run.id));
    const parts = [ids(leadingRuns), ids(runs), ids([previous, ...between].map(({ run }) => run))];
    return JSON.stringify([parts, rivalTags, [...ranks], dayOf(record.time)]);
  }

  const open = new Set(view.state.open.map((one) => one.task));
  return {
    task,
    step: taskIn(record, task).step,
    origin,
    rebuilds: undone !== undefined || isRemoval,
    act: record.act?.kind,
    isFirst: taskIn(record, task).isFirst === true,
    ranks,
    isFinished: (other, itsStep) => itsStep <= view.state.lastStep && !open.has(other),
    async *slices(shard, size) {
      const due = skipping && changedKeys ? changedKeys.of(termsOf(skipping), runs, unskipped) : unskipped();
      for await (const [rows, fraction] of inSlices(due, shard, size)) yield { work: rows.map(workFor), fraction };
    },
    async *skipped() {
      for await (const [rows] of compared()) {
        yield rows.filter(isSkipped).flatMap(({ pairs }) => textIn(pairs, own) ?? []);
      }
    },
  };
}

async function* inSlices(rounds: AsyncIterable<JoinedBatch>, shard: Shard, size: number): AsyncIterable<JoinedBatch> {
  let waiting: JoinedRow[] = [];
  let done = 0;
  for await (const [rows, fraction] of rounds) {
    const ours = rows.filter(({ key }) => owns(shard, key));
    waiting = waiting.concat(ours);
    while (waiting.length > size) {
      const slice = waiting.splice(0, size);
      yield [slice, fraction - ((fraction - done) * waiting.length) / Math.max(ours.length, waiting.length)];
    }
    done = fraction;
  }
  yield [waiting, 1];
}

function textIn(pairs: readonly Pair[], input: InputFeed | undefined): string | null {
  const pair = input && pairs.find(({ run }) => run === input.run);
  return pair ? entryTextOf(pair) : null;
}

function noStockSaid({ input }: FeedEntry): Contribution {
  return contributionFrom(null, { ...(input.origin as Origin), lists: false });
}

function hasRow(entry: Entry | null): boolean {
  return entry?.values?.sku !== undefined;
}

/** A link whose first day has come replaces more than it did while it was only announced. */
function beginsBetween(text: string, since: number, until: number): boolean {
  if (!mayHaveFirstDays(text)) return false;
  const { links = [] } = decodeEntry(text);
  return links.some(
    ([, terms]) => terms?.from !== undefined && terms.from > dayOf(since) && terms.from <= dayOf(until),
  );
}
