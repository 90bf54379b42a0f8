/** An import: stage the feed, rehearse it for the guard, register it, and apply it. Only the last two write. */
import type { FeedInput } from '../../feeds/feed.ts';
import { openFeed } from '../../feeds/open-feed.ts';
import { pathsOf, RejectsFile } from '../../feeds/own/rejects-file.ts';
import { throwIfAborted } from '../../model/errors.ts';
import type { ImportOptions, ImportReport } from '../../model/schemas/index.ts';
import type { StoreHandle } from '../../stores/handle.ts';
import { expireIfDue } from '../journal/expiry.ts';
import { clearFailure, isRecorded, recordFailure } from '../journal/failures.ts';
import { countsIn, type FeedRecord, runsOf } from '../journal/feed-record.ts';
import { Headers } from '../journal/headers.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { isStaged, recognise, register } from '../journal/register.ts';
import { RunGone, removeRuns, requireFresh } from '../runs/pages.ts';
import { Scratch } from '../runs/scratch.ts';
import { type Services, withNothingStored } from '../services.ts';
import { mistypedAs, saveOptions } from '../sources/settings.ts';
import { startMeter } from '../usage.ts';
import { completeTask } from './apply.ts';
import { readAmongCatalogs, restateOthers } from './bmecat-feeds.ts';
import { describeFeed, previewOf } from './describe-feed.ts';
import { missingUpdates } from './missing-updates.ts';
import { findingsOf, keepFeed, type ReadFeed, type Runs, readFeed, tellRefused } from './read-feed.ts';
import { nameOf, parseShard } from './shard.ts';
import { readingIn, reportOf } from './stored-report.ts';
import { Tally } from './tally.ts';
import { heldReport, tryOut } from './trial.ts';

/** How far an import has come, for the line that its failure leaves. */
interface Attempt {
  source?: string | undefined;
  asOf?: Date | string | undefined;
  full?: boolean | undefined;
  /** From then on, the feed's own line says what became of it. */
  isRegistered?: true;
}

/** A feed that cannot be used, or that breaks off, fails before the store is even created. */
export async function importFeed(
  handle: StoreHandle,
  shared: Services,
  input: FeedInput,
  options: ImportOptions,
): Promise<ImportReport> {
  const attempt: Attempt = { source: options.source, asOf: options.asOf, full: options.full };
  try {
    return await attemptImport(handle, shared, input, options, attempt);
  } catch (error) {
    const record = async (): Promise<unknown> =>
      (await handle.exists()) && recordFailure(shared.journal, input, attempt, error);
    // The caller is to hear of the first failure, also where it cannot be recorded.
    if (!attempt.isRegistered && isRecorded(error, options)) await record().catch(() => {});
    throw error;
  }
}

async function attemptImport(
  handle: StoreHandle,
  shared: Services,
  input: FeedInput,
  options: ImportOptions,
  attempt: Attempt,
): Promise<ImportReport> {
  throwIfAborted(options.signal);
  const used = startMeter(shared.store);
  const shard = parseShard(options.shard);
  const sources = async (): Promise<JournalView> =>
    ((await handle.exists()) ? shared : withNothingStored(shared)).journal.read();
  const feed = await openFeed(input, options, async (source) =>
    options.ignoreSaved ? [] : ((await (await sources()).source(source))?.saved ?? []),
  );
  const scratch = new Scratch();
  let file: RejectsFile | null = null;
  try {
    options.onOpened?.(previewOf(feed));
    const description = describeFeed(feed, options);
    const { source, time, full } = description;
    Object.assign(attempt, { source, full, asOf: time === null ? undefined : new Date(time) });
    file = options.rejects === undefined ? null : await RejectsFile.open(options.rejects, pathsOf(input));
    const own = { ...shared, headers: new Headers(shared.store) };
    const alone = await readFeed(own, { feed, shard, scratch, options }, description, file, {
      similarSources: await mistypedAs(await sources(), source),
      savedOptions: options.save && !options.dryRun ? 'saved' : feed.savedOptions,
    });
    if (!options.dryRun) await handle.forWriting();
    if (options.save && !options.dryRun) await saveOptions(shared, source, feed);
    const services = (await handle.exists()) ? own : withNothingStored(own);
    const read = await readAmongCatalogs(services, alone);
    const report = await (options.dryRun ? dryRun(services, read) : takeIn(services, read, attempt));
    if (read.arrival.bmecat && !options.dryRun) await restateOthers(services, source, options.signal);
    const gaps =
      feed.header.full === undefined ? [] : await missingUpdates(services.journal, report, description.counter);
    if (!options.dryRun) await expireIfDue(services, options.signal);
    return { ...report, missingUpdates: gaps, usage: used(), rejectsFiles: file?.paths ?? [] };
  } finally {
    await Promise.all([feed.close(), scratch.close(), file?.close()]);
  }
}

function dryRun(services: Services, read: ReadFeed): Promise<ImportReport> {
  return services.journal.reading(async (view) => {
    const known = await recognise(view, read.arrival);
    const { report, tally } = known?.intake?.finishedAt
      ? await repeated(view, known, read)
      : await tryOut(services, view, read, { isGuarded: !read.options.force && !known?.intake, shard: read.shard });
    await tellRefused(read, tally);
    return { ...report, run: runOf(known), dryRun: true };
  });
}

async function takeIn(services: Services, read: ReadFeed, attempt: Attempt): Promise<ImportReport> {
  const { store, journal } = services;
  const { shard, findings, options } = read;
  const held = await heldReport(services, read);
  throwIfAborted(options.signal);
  const { view, record, run } = await enter(services, read, held);
  attempt.isRegistered = true;
  if (clearFailure(view.state, record.source))
    await journal.commit(({ state }) => clearFailure(state, record.source, view.state.lastFeed));
  if (!record.intake && held) return { ...held, feed: record.feed, asOf: new Date(record.time).toISOString(), run };

  const reading = readingIn(findings);
  const soundRows = read.staged.shardRows - read.rejections.ours.count;
  const own = await completeTask(services, record.feed, {
    ...options,
    shard,
    reading,
    soundRows,
    shortlist: read.shortlist,
  });
  if (run === 'repeated') return { ...(await repeated(view, record, read)).report, run };
  const { shares = [], counts } = (await (await journal.read()).requireFeed(record.feed)).intake ?? {};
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
  await tellRefused(read, tally);
  const waitingFor = shares.flatMap((share, index) => (share?.outcomes ? [] : nameOf({ index, count: shares.length })));
  return { ...(await reportOf(view, record, findingsOf(read, isPart), tally)), run, waitingFor };
}

/** Keeps the feed's runs in the store, and then registers it, unless another run of it has. */
async function enter(
  services: Services,
  read: ReadFeed,
  held: ImportReport | null,
): Promise<{ view: JournalView; record: FeedRecord; run: ImportReport['run'] }> {
  const { store, journal } = services;
  const { shard, arrival } = read;
  const expected = countsIn(held ?? arrival.expected);
  let runs: Runs = {};
  let record: FeedRecord | undefined;
  let run: ImportReport['run'] = 'first';
  const view = await journal.commit(async (view) => {
    // A commit whose reply was lost is known by its runs.
    const tried = record && runs.entries && (await view.feed(record.feed));
    if (tried && tried.entries?.id === runs.entries?.id) return null;
    const known = await recognise(view, arrival);
    if (!(known && isStaged(known)) && !runs.entries) runs = await keepFeed(services, read, held);
    requireFresh(runsOf(runs));
    const registration = await register(view, { ...arrival, ...runs, expected }, held ? null : shard.count);
    [record, run] = [registration.record, runOf(known)];
    return registration.commit;
  });
  const entered = record as FeedRecord;
  if (entered.entries?.id !== runs.entries?.id) await removeRuns(store, runsOf(runs));
  return { view, record: entered, run };
}

async function repeated(
  view: JournalView,
  record: FeedRecord,
  read: ReadFeed,
): Promise<{ report: ImportReport; tally: Tally }> {
  const tally = new Tally({ ...readingIn(read.findings), notices: [], noticeCounts: {} }, true);
  return { report: await reportOf(view, record, findingsOf(read, read.shard.count > 1), tally), tally };
}

function runOf(known: FeedRecord | null): ImportReport['run'] {
  if (!known) return 'first';
  return known.intake?.finishedAt ? 'repeated' : 'continued';
}
