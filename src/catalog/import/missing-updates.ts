import { keyOf } from '../../model/keys.ts';
import { stampOf } from '../../model/stamps.ts';
import type { FeedEntry, FeedLog } from '../feed-log.ts';
import type { ImportReport } from '../types.ts';

/** The gaps in the source's update counters since its newest full catalog. The feed in hand counts as imported. */
export async function missingUpdates(feeds: FeedLog, current: FeedEntry): Promise<ImportReport['missingUpdates']> {
  const others = (await feeds.all()).filter(
    ({ source, state, covers }) => keyOf(source) === keyOf(current.source) && state !== 'unfinished' && covers?.lists,
  );
  const inOrder = [current, ...others].sort((a, b) => (stampOf(a) < stampOf(b) ? -1 : 1));
  const counters = inOrder.slice(inOrder.findLastIndex(({ full }) => full) + 1).flatMap(({ counter }) => counter ?? []);
  return counters
    .sort((a, b) => a - b)
    .map((counter, at) => ({ from: (counters[at - 1] ?? -1) + 1, to: counter - 1 }))
    .filter(({ from, to }) => from <= to);
}
