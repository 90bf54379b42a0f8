/** The steps of an import that write: keep the feed, register it, and apply it. */
import { throwIfAborted } from '../../model/errors.ts';
import type { ImportReport } from '../../model/schemas/index.ts';
import { clearFailure } from '../journal/failures.ts';
import { countsIn, type FeedRecord, runsOf } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { findSameFeed, isStaged, register } from '../journal/register.ts';
import { RunGone, removeRuns, requireFresh } from '../runs/pages.ts';
import type { Services } from '../services.ts';
import { completeTask } from '../tasks/complete-task.ts';
import { nameOf, WHOLE } from '../tasks/shard.ts';
import { readingIn, reportOf, summaryOfShard } from '../tasks/stored-report.ts';
import { Tally } from '../tasks/tally.ts';
import { heldReport, repeatedReport, runOf } from './judge-feed.ts';
import { type KnownFeed, type ReadFeed, type Runs, storeFeed, tellRefused } from './read-feed.ts';

export async function takeIn(services: Services, read: ReadFeed, onRegistered: () => void): Promise<ImportReport> {
  const held = await heldReport(services, read);
  throwIfAborted(read.options.signal);
  const { view, record, run } = await enter(services, read, held);
  onRegistered();
  if (clearFailure(view.state, record.source))
    await services.journal.commit(({ state }) => clearFailure(state, record.source, view.state.lastFeed));
  if (!record.intake && held) return { ...held, feed: record.feed, asOf: new Date(record.time).toISOString(), run };
  return applyFeed(services, read, record, run);
}

/** Writes the importer's share of a feed that is registered. */
export async function applyFeed(
  services: Services,
  known: KnownFeed,
  record: FeedRecord,
  run: ImportReport['run'],
): Promise<ImportReport> {
  const { store, journal } = services;
  const { shard, findings, changedKeys, options } = known;
  const reading = readingIn(findings);
  const soundRows = findings.soundRows[shard.index];
  const own = await completeTask(services, record.feed, { ...options, shard, reading, soundRows, changedKeys });
  const view = await journal.read();
  if (run === 'repeated') return { ...(await repeatedReport(view, record, known)), run };
  const { shares = [], counts } = (await view.requireFeed(record.feed)).intake ?? {};
  const isPart = shard.count > 1 && shard.count === shares.length;
  const ours = isPart ? shares.slice(shard.index, shard.index + 1) : shares;
  const tally =
    own ??
    (await Tally.ofShares(store, ours, reading, !isPart).catch((error: unknown) => {
      // With a keep time of next to nothing, the outcomes may have expired already.
      if (!(error instanceof RunGone)) throw error;
      const bare = new Tally(reading, true);
      Object.assign(bare.counts, isPart ? ours[0]?.counts : counts);
      return bare;
    }));
  await tellRefused(known, tally);
  const waitingFor = shares.flatMap((share, index) => (share?.outcomes ? [] : nameOf({ index, count: shares.length })));
  return {
    ...(await reportOf(view, record, summaryOfShard(findings, isPart ? shard : WHOLE), tally)),
    run,
    waitingFor,
  };
}

/** Keeps the feed's runs in the store, and then registers it, unless another run of it has. */
async function enter(
  services: Services,
  read: ReadFeed,
  held: ImportReport | null,
): Promise<{ view: JournalView; record: FeedRecord; run: ImportReport['run'] }> {
  const { store, journal } = services;
  const { shard, newFeed } = read;
  const expected = countsIn(held ?? newFeed.expected);
  let runs: Runs = {};
  let record: FeedRecord | undefined;
  let run: ImportReport['run'] = 'first';
  const view = await journal.commit(async (view) => {
    // A commit whose reply was lost is known by its runs.
    const tried = record && runs.entries && (await view.feed(record.feed));
    if (tried && tried.entries?.id === runs.entries?.id) return null;
    const known = await findSameFeed(view, newFeed);
    if (!(known && isStaged(known)) && !runs.entries) runs = await storeFeed(services, read, held);
    requireFresh(runsOf(runs));
    const registration = await register(view, { ...newFeed, ...runs, expected }, held ? null : shard.count);
    [record, run] = [registration.record, runOf(known)];
    return registration.commit;
  });
  const entered = record as FeedRecord;
  if (entered.entries?.id !== runs.entries?.id) await removeRuns(store, runsOf(runs));
  return { view, record: entered, run };
}
