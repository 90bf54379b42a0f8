/** Which feeds pin their layout, and what stands in for the pins of a source from format 2, which had none. */
import { DEFAULT_SOURCE } from '../../feeds/feed.ts';
import type { Layout } from '../../feeds/layouts/layout.ts';
import { addsNothing } from '../../feeds/layouts/pin.ts';
import { keyOf } from '../../model/keys.ts';
import { isLive } from './feed-record.ts';
import type { JournalView } from './journal-view.ts';
import { layoutsInForce } from './saved-options.ts';
import { seriesOf } from './series.ts';
import type { LayoutRef, SourceRecord } from './source-record.ts';

/** The files of `default` may be anybody's. */
export function takesPins(source: string): boolean {
  return keyOf(source) !== DEFAULT_SOURCE;
}

/** Deltas may come by the minute, so one that is read like an earlier feed leaves the pin with that feed. */
export async function isPinnedAlready(view: JournalView, source: string, pin: Layout): Promise<boolean> {
  for await (const { layout } of layoutsInForce(view, await view.source(source), 'pins')) {
    if (layout && addsNothing(pin, layout)) return true;
  }
  return false;
}

/** A source's list of pins. One from format 2 begins with its last kept feed for each set of fields. */
export async function pinnedBy(view: JournalView, source: SourceRecord | null): Promise<LayoutRef[]> {
  if (source?.pinned !== undefined || !source?.isIn || !takesPins(source.source)) return source?.pinned ?? [];
  const own = (await view.keptFeeds()).filter((record) => isLive(record) && keyOf(record.source) === source.source);
  const last = new Map(own.sort((a, b) => a.feed - b.feed).map((record) => [seriesOf(record), record.feed]));
  return [...last.values()].sort((a, b) => b - a).map((feed) => ({ feed }));
}
