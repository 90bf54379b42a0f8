/** Which runs a task reads, and what for. docs/design.md says why each is needed. */
import { keyOf } from '../../model/keys.ts';
import { momentOf, stampOf } from '../../model/merging/stamps.ts';
import type { RecordStore } from '../../stores/store.ts';
import { type FeedRecord, isLive, taskIn } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import type { Run } from '../runs/run.ts';
import { type InputFeed, openBases, openInputFeed } from './input-feeds.ts';

export interface InputRuns {
  /** The feed that goes in, and the one that is taken out. An act has neither. */
  own: InputFeed | undefined;
  undone: InputFeed | undefined;
  /** The keys of these are visited too. */
  leading: InputFeed[];
  /** What they say is merged into each key that is written. */
  merged: InputFeed[];
  newerHeads: InputFeed[];
  /** Those of them that are still being written, each with the feed before it. */
  unfinished: Map<InputFeed, InputFeed | undefined>;
  /** Where this is set, a key is skipped if it is as in `previous`, unless a feed in between conflicts it. */
  skipping?: { previous: InputFeed; time: number; between: InputFeed[] };
}

/** `staged` is the run of a feed that is only rehearsed. */
export async function inputRunsOf(
  store: RecordStore,
  view: JournalView,
  task: number,
  staged?: Run,
): Promise<InputRuns> {
  const record = await view.requireFeed(Math.abs(task));
  const { step, previous: previousFeed, skips, heads = [] } = taskIn(record, task);
  const isOfSource = ({ source }: { source: string }): boolean => keyOf(source) === keyOf(record.source);

  const opened = new Map<number, InputFeed>();
  async function open(records: readonly (FeedRecord | null)[]): Promise<InputFeed[]> {
    const inputs: InputFeed[] = [];
    for (const one of records.filter((some) => some !== null)) {
      const input = opened.get(one.feed) ?? (await openInputFeed(store, one, one === record ? staged : undefined));
      opened.set(one.feed, input);
      inputs.push(input);
    }
    return inputs;
  }
  async function live(feed: number | undefined): Promise<FeedRecord | null> {
    const found = feed === undefined ? null : await view.feed(feed);
    return found && isLive(found) ? found : null;
  }
  async function earlier(isWanted: (other: FeedRecord) => boolean): Promise<InputFeed[]> {
    const isEarlier = (other: FeedRecord): boolean => isLive(other) && taskIn(other, other.feed).step < step;
    return open((await view.keptFeeds()).filter(isEarlier).filter(isWanted));
  }
  async function wholeSource(): Promise<InputFeed[]> {
    return [...(await earlier(isOfSource)), ...(await openBases(store, [await view.source(record.source)]))];
  }

  const { act } = record;
  const [own] = await open([task > 0 && !act ? record : null]);
  const undoneRecord = task < 0 ? record : record.replaces ? await view.feed(record.replaces) : null;
  const [undone] = await open([undoneRecord]);
  const headRecords = await Promise.all(heads.map(live));
  const newerHeads = await open(headRecords);
  const unfinished: InputRuns['unfinished'] = new Map();
  for (const head of headRecords) {
    // An undo comes after all earlier feeds of its source.
    if (!head?.intake || head.intake.finishedAt || (undoneRecord && isOfSource(head))) continue;
    unfinished.set(opened.get(head.feed) as InputFeed, (await open([await live(head.intake.previous)]))[0]);
  }
  const cast: InputRuns = { own, undone, leading: [], merged: newerHeads, newerHeads, unfinished };
  if (act?.kind === 'rank') return { ...cast, leading: await wholeSource() };
  if (act?.kind === 'removal') {
    // They all count as undone by now.
    const feeds = (await view.keptFeeds()).filter(
      (one) => isOfSource(one) && one.intake && one.entries && one.feed < task,
    );
    const base = await openBases(store, [{ source: keyOf(record.source), base: act.base }]);
    return { ...cast, leading: [...(await open(feeds)), ...base] };
  }
  if (undoneRecord) {
    const rest = await wholeSource();
    return { ...cast, leading: record.full || undoneRecord.full ? rest : [], merged: [...rest, ...newerHeads] };
  }
  if (!record.full) return cast;

  const previousRecord = await live(previousFeed);
  const [previous] = await open([previousRecord]);
  const merged = previous ? [previous, ...newerHeads] : newerHeads;
  // Rows that were refused for their size must be tried again.
  if (!previous || !previousRecord || !skips || previousRecord.intake?.counts?.refused) {
    return { ...cast, leading: await wholeSource(), merged };
  }
  const moment = momentOf(stampOf(previousRecord));
  const feeds = await earlier((other) => other.feed !== previousFeed && stampOf(other) >= moment);
  const sources = (await view.sources()).filter(({ base }) => base && base.newest >= moment);
  const between = [...feeds, ...(await openBases(store, sources))];
  const skipping = { previous, time: previousRecord.time, between };
  return { ...cast, leading: [previous, ...between.filter(isOfSource)], merged, skipping };
}
