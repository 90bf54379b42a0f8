/**
 * To *restate* a kept feed is to let it in again in another form, as a new feed that replaces it. That needs no file.
 * Stamps never change in place, so this is how Partline corrects a feed that it has taken in on too little knowledge.
 */
import { admit } from './admit.ts';
import { CommitBuilder } from './commit-builder.ts';
import { type FeedRecord, isLive } from './feed-record.ts';
import { hasExpired } from './feed-state.ts';
import type { Commit } from './journal-state.ts';
import type { JournalView } from './journal-view.ts';
import { isInForce, type LayoutKind } from './saved-options.ts';

/** `null` where the feed is out by now, as when another process has restated it first. */
export async function restate(
  view: JournalView,
  feed: number,
  changes: Partial<FeedRecord>,
  follows?: number,
): Promise<Commit | null> {
  const replaced = await view.requireFeed(feed);
  if (!isLive(replaced) || hasExpired(view, replaced)) return null;
  const commit = new CommitBuilder(view);
  const takenOver = async (kind: LayoutKind): Promise<FeedRecord['saves']> =>
    replaced[kind] && (await isInForce(view, replaced, kind)) ? { ...replaced[kind], displaced: [] } : undefined;
  const record = commit.add<FeedRecord>({
    ...replaced,
    ...commit.number(replaced.source),
    ...changes,
    by: replaced.by,
    isRestated: true,
    intake: undefined,
    saves: await takenOver('saves'),
    pins: await takenOver('pins'),
  });
  if (record.content) commit.index(record.identity, record);
  await admit(commit, record, { shards: 1, replaced, follows });
  return commit.build();
}
