/** An import: stage the feed, rehearse it for the guard, register it, and apply it. Only the last two write. */
import type { Feed, FeedInput } from '../../feeds/feed.ts';
import { openFeed } from '../../feeds/open-feed.ts';
import { pathsOf, RejectsFile } from '../../feeds/own/rejects-file.ts';
import { throwIfAborted } from '../../model/errors.ts';
import type { StoreHandle } from '../../stores/handle.ts';
import type { RecordStore } from '../../stores/store.ts';
import { expireIfDue } from '../journal/expiry.ts';
import { type FeedRecord, importCounts, NO_COUNTS, runsOf } from '../journal/feed-record.ts';
import { Headers } from '../journal/headers.ts';
import type { JournalView } from '../journal/journal.ts';
import { type Arrival, isStaged, recognise, register } from '../journal/register.ts';
import { keepRun, RunGone, removeRuns, requireFresh } from '../runs/pages.ts';
import { Scratch } from '../runs/scratch.ts';
import { type Services, withNothingStored } from '../services.ts';
import type { ImportOptions, ImportReport } from '../types.ts';
import { startMeter } from '../usage.ts';
import { completeTask } from './apply.ts';
import { describeFeed, type FeedDescription } from './describe-feed.ts';
import { GUARD_PRODUCTS, Guard } from './guard.ts';
import { missingUpdates } from './missing-updates.ts';
import { planOf } from './plan.ts';
import { rehearse } from './rehearse.ts';
import { Rejections } from './rejections.ts';
import { nameOf, owns, parseShard, type Shard, WHOLE } from './shard.ts';
import { positionedRows, type Staged, stage } from './stage.ts';
import { type Findings, keepReport, readingIn, reportOf } from './stored-report.ts';
import { Tally } from './tally.ts';

/** A smaller feed is read and checked too quickly for that to be reported. */
const LARGE_FEED_BYTES = 1_000_000;

/** A feed that has been read. */
interface Job {
  feed: Feed;
  time: number;
  shard: Shard;
  staged: Staged;
  arrival: Arrival;
  rejections: Rejections;
  findings: Findings;
  scratch: Scratch;
  options: ImportOptions;
  onEarlyProgress: ImportOptions['onProgress'];
}

/** A feed that cannot be used, or that breaks off, fails before the store is even created. */
export async function importFeed(
  handle: StoreHandle,
  shared: Services,
  input: FeedInput,
  options: ImportOptions,
): Promise<ImportReport> {
  throwIfAborted(options.signal);
  const used = startMeter(shared.store);
  const shard = parseShard(options.shard);
  const feed = await openFeed(input, options);
  const scratch = new Scratch();
  let file: RejectsFile | null = null;
  try {
    const description = describeFeed(feed, options);
    file = options.rejects === undefined ? null : await RejectsFile.open(options.rejects, pathsOf(input));
    const own = { ...shared, headers: new Headers(shared.store) };
    const job = await read(own, { feed, shard, scratch, options }, description, file);
    if (!options.dryRun) await handle.forWriting();
    const services = (await handle.exists()) ? own : withNothingStored(own);
    const report = await (options.dryRun ? dryRun : takeIn)(services, job);
    const gaps =
      feed.header.full === undefined ? [] : await missingUpdates(services.journal, report, description.counter);
    if (!options.dryRun) await expireIfDue(services, options.signal);
    return { ...report, missingUpdates: gaps, usage: used(), rejectsFiles: file?.paths ?? [] };
  } finally {
    await Promise.all([feed.close(), scratch.close(), file?.close()]);
  }
}

async function read(
  { store, headers }: Services,
  given: Pick<Job, 'feed' | 'shard' | 'scratch' | 'options'>,
  description: FeedDescription,
  file: RejectsFile | null,
): Promise<Job> {
  const { feed, scratch, options } = given;
  const time = description.time ?? Date.now();
  const rejections = new Rejections(feed, description.source, scratch, file, options);
  const onEarlyProgress = feed.size < LARGE_FEED_BYTES ? undefined : options.onProgress;
  const rules = { full: description.full, copiesChains: store.usesChainCopies, headers };
  const staged = await stage({ ...given, ...rules, time, rejections, onProgress: onEarlyProgress });
  const { rows, sampleLink, notices, columns } = staged;
  const { count: rejected, first } = rejections.all;
  const findings = { rows, rejected, files: feed.files, sampleLink, rejections: first, ...notices.report() };
  const arrival = { ...description, columns, expected: importCounts(findings, NO_COUNTS) };
  return { ...given, time, staged, arrival, rejections, findings, onEarlyProgress };
}

function dryRun(services: Services, job: Job): Promise<ImportReport> {
  return services.journal.reading(async (view) => {
    const known = await recognise(view, job.arrival);
    const { report, tally } = known?.intake?.finishedAt
      ? await repeated(view, known, job)
      : await rehearsal(services, view, job, { isGuarded: !job.options.force && !known?.intake, shard: job.shard });
    await tellRefused(job, tally);
    return { ...report, run: runOf(known), dryRun: true };
  });
}

async function takeIn(services: Services, job: Job): Promise<ImportReport> {
  const { store, journal } = services;
  const { shard, findings, options } = job;
  const held = await objection(services, job);
  throwIfAborted(options.signal);
  const { view, record, run } = await enter(services, job, held);
  if (!record.intake && held) return { ...held, feed: record.feed, asOf: new Date(record.time).toISOString(), run };

  const reading = readingIn(findings);
  const own = await completeTask(services, record.feed, { ...options, shard, reading });
  if (run === 'repeated') return { ...(await repeated(view, record, job)).report, run };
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
  await tellRefused(job, tally);
  const waitingFor = shares.flatMap((share, index) => (share?.outcomes ? [] : nameOf({ index, count: shares.length })));
  return { ...(await reportOf(view, record, findingsOf(job, isPart), tally)), run, waitingFor };
}

/** The report of a feed that the guard holds. */
async function objection(services: Services, job: Job): Promise<ImportReport | null> {
  const { options, arrival, staged } = job;
  if (options.force || (!arrival.full && staged.entries.size <= GUARD_PRODUCTS)) return null;
  return services.journal.reading(async (view) => {
    if (view.state.lastFeed === 0 || (await recognise(view, arrival))?.intake) return null;
    // Half an undo would be taken for what the feed meets.
    for (const { task, rebuilds } of view.state.open)
      if (rebuilds) await completeTask(services, task, { signal: options.signal });
    // New SKUs cannot be harmed, so they are merged only for the report of a feed that is held.
    const trial = { isGuarded: true, shard: WHOLE };
    if (!(await rehearsal(services, view, job, { ...trial, onlyStored: true })).report.held) return null;
    const { report } = await rehearsal(services, view, job, trial);
    return report.held ? report : null;
  });
}

async function rehearsal(
  services: Services,
  view: JournalView,
  job: Job,
  { isGuarded, shard, onlyStored }: { isGuarded: boolean; shard: Shard; onlyStored?: boolean },
): Promise<{ report: ImportReport; tally: Tally }> {
  const { record, commit } = await register(view, job.arrival, shard.count);
  const supposed = commit ? view.supposing(commit) : view;
  const plan = await planOf(services.store, supposed, record.feed, job.staged.entries);
  const [guard, tally] = [new Guard(plan), new Tally(readingIn(job.findings), shard.count === 1)];
  const options = { isSupposed: commit !== null, shard: WHOLE, onlyStored, signal: job.options.signal };
  const onProgress = job.options.dryRun ? job.options.onProgress : job.onEarlyProgress;
  for await (const { revisions, fraction } of rehearse(services, plan, options)) {
    for (const revision of revisions) {
      guard.watch(revision);
      if (!onlyStored && owns(shard, revision.work.key)) tally.count(revision);
    }
    onProgress?.({ phase: 'checking', rows: Math.round(fraction * job.findings.rows), fraction });
  }
  const verdict = isGuarded ? await guard.verdict() : null;
  return { report: await reportOf(supposed, record, findingsOf(job, shard.count > 1), tally, verdict), tally };
}

/** Keeps the feed's runs in the store, and then registers it, unless another run of it has. */
async function enter(
  { store, journal, headers }: Services,
  { feed, shard, staged, arrival, rejections, findings, scratch }: Job,
  held: ImportReport | null,
): Promise<{ view: JournalView; record: FeedRecord; run: ImportReport['run'] }> {
  let runs: Pick<FeedRecord, 'entries' | 'report' | 'rejects'> = {};
  async function keepRuns(): Promise<typeof runs> {
    await headers.save();
    const keep = async (to: RecordStore): Promise<typeof runs> => ({
      entries: await keepRun(to, staged.entries),
      rejects: rejections.all.count === 0 ? undefined : await keepRun(to, await rejections.run.end()),
      report: await keepReport(to, { options: feed.options, findings, held: held ?? undefined }, scratch),
    });
    return feed.size < LARGE_FEED_BYTES ? keep(store) : store.inBulk(keep);
  }
  const expected = held ? importCounts(findings, { ...NO_COUNTS, ...countsIn(held, findings) }) : arrival.expected;

  let record: FeedRecord | undefined;
  let run: ImportReport['run'] = 'first';
  const view = await journal.commit(async (view) => {
    // A commit whose reply was lost is known by its runs.
    const tried = record && runs.entries && (await view.feed(record.feed));
    if (tried && tried.entries?.id === runs.entries?.id) return null;
    const known = await recognise(view, arrival);
    if (!(known && isStaged(known)) && !runs.entries) runs = await keepRuns();
    requireFresh(runsOf(runs));
    const registration = await register(view, { ...arrival, ...runs, expected }, held ? null : shard.count);
    [record, run] = [registration.record, runOf(known)];
    return registration.commit;
  });
  const entered = record as FeedRecord;
  if (entered.entries?.id !== runs.entries?.id) await removeRuns(store, runsOf(runs));
  return { view, record: entered, run };
}

function countsIn({ created, updated, outranked, rejected }: ImportReport, findings: Findings): object {
  return { created, updated, outranked, refused: rejected - findings.rejected };
}

async function repeated(
  view: JournalView,
  record: FeedRecord,
  job: Job,
): Promise<{ report: ImportReport; tally: Tally }> {
  const tally = new Tally({ ...readingIn(job.findings), notices: [], noticeCounts: {} }, true);
  return { report: await reportOf(view, record, findingsOf(job, job.shard.count > 1), tally), tally };
}

function runOf(known: FeedRecord | null): ImportReport['run'] {
  if (!known) return 'first';
  return known.intake?.finishedAt ? 'repeated' : 'continued';
}

function findingsOf({ findings, staged, rejections }: Job, isPart: boolean): Findings {
  if (!isPart) return findings;
  return { ...findings, rows: staged.shardRows, rejected: rejections.ours.count, rejections: rejections.ours.first };
}

/** A run does not keep rows as they came, so those that did not fit their item are fetched from the file. */
async function tellRefused({ feed, time, rejections }: Job, { refused }: Tally): Promise<void> {
  if (refused.size === 0) return;
  for await (const { rows, first } of positionedRows(feed, time)) {
    for (const [at, row] of rows.entries()) {
      const cause = refused.get(first + at)?.cause;
      if (cause !== undefined) rejections.tell(row, cause);
    }
    await rejections.flush();
  }
}
