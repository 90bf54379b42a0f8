import { compareKeys, type Key, keyOf } from '../../model/keys.ts';
import { feedNumberOf } from '../../model/merging/stamps.ts';
import type { Source } from '../../model/schemas/index.ts';
import { durationOf } from '../../model/time.ts';
import { groupBy } from '../../stores/group-by.ts';
import { type FeedRecord, newestOf, type SourceRecord } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import type { Services } from '../services.ts';
import { namesCloseTo } from './settings.ts';

/** By key. One whose removal is not finished is still among them. */
export async function listSources({ store, journal }: Services): Promise<Source[]> {
  const view = await journal.read();
  const [kept, records] = [await view.keptFeeds(), await view.sources()];
  const [products, newest, acts] = [
    await store.countOffers(),
    await newestFeeds(view, kept, records),
    await openSourceChanges(view),
  ];
  return records
    .sort((a, b) => compareKeys(a.source, b.source))
    .flatMap(({ source, known, expected, saved }): Source[] => {
      const act = acts.find((one) => keyOf(one.source) === source);
      const name = known?.name ?? act?.source;
      if (name === undefined) return [];
      const last = newest.get(source);
      const older = records.filter((other) => (other.known?.since ?? 0) <= (known?.since ?? 0));
      const summary = {
        source: name,
        rank: view.ranks().get(source)?.[0] ?? 0,
        products: products.get(source) ?? 0,
        lastFeed: last ? view.summaryOf(last) : null,
        expectEvery: expected?.every ?? null,
        overdue: isOverdue({ expected }, last),
        savedOptions: (saved ?? []).map(({ columns, options }) => ({ columns, options })),
        similarSources: namesCloseTo(name, older),
        unfinished: act !== undefined,
      };
      return [summary];
    });
}

export function isOverdue({ expected }: Pick<SourceRecord, 'expected'>, last: FeedRecord | undefined): boolean {
  return !!expected && Date.now() - (last?.time ?? expected.since) > durationOf(expected.every);
}

/** Each source's newest feed that is in: a kept one, or the one that its base names. Read `sources` after `kept`. */
export async function newestFeeds(
  view: JournalView,
  kept: readonly FeedRecord[],
  sources: readonly SourceRecord[],
): Promise<Map<Key, FeedRecord>> {
  const isIn = ({ intake, undo, act }: FeedRecord): boolean => !!intake && !undo && !act;
  const folded: FeedRecord[] = [];
  for (const { base } of sources) if (base?.newest) folded.push(await view.requireFeed(feedNumberOf(base.newest)));
  // A base from format 1 may name a feed that never went in whole.
  const candidates = folded.every(isIn) ? folded.concat(kept) : await view.feeds();
  const bySource = groupBy(candidates.filter(isIn), ({ source }) => keyOf(source));
  return new Map([...bySource].map(([source, feeds]) => [source, newestOf(feeds) as FeedRecord]));
}

export async function openSourceChanges(view: JournalView): Promise<FeedRecord[]> {
  const tasks = view.state.open.filter(({ task, rebuilds }) => rebuilds && task > 0);
  return (await Promise.all(tasks.map(({ task }) => view.requireFeed(task)))).filter(({ act }) => act);
}
