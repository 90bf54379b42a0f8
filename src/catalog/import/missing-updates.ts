import { keyOf } from '../../model/keys.ts';
import { stampOf } from '../../model/merging/stamps.ts';
import type { FeedHeading, ImportReport } from '../../model/schemas/index.ts';
import { isIn } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';

/** The gaps in the source's update counters since its newest full catalog. The feed in hand counts as imported. */
export async function missingUpdates(
  view: JournalView,
  current: FeedHeading,
  counter: number | null,
): Promise<ImportReport['missingUpdates']> {
  const others = (await view.feeds()).filter(
    (record) => keyOf(record.source) === keyOf(current.source) && isIn(record) && record.columns.lists,
  );
  const inOrder = [{ ...current, time: Date.parse(current.asOf), counter }, ...others].sort((a, b) =>
    stampOf(a) < stampOf(b) ? -1 : 1,
  );
  const counters = inOrder.slice(inOrder.findLastIndex(({ full }) => full) + 1).flatMap(({ counter }) => counter ?? []);
  return counters
    .sort((a, b) => a - b)
    .map((counter, at) => ({ from: (counters[at - 1] ?? -1) + 1, to: counter - 1 }))
    .filter(({ from, to }) => from <= to);
}
