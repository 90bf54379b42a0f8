/** The list of feeds, and each kept one's report and rejected rows. */
import { RejectsFile } from '../../feeds/own/rejects-file.ts';
import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import type { FeedDetails, FeedOptions, FeedSummary, FeedsOptions, RejectsText } from '../../model/schemas/index.ts';
import type { FeedRecord } from '../journal/feed-record.ts';
import { feedClosed, isKept, summaryOf } from '../journal/feed-state.ts';
import { headingOf, type ImportRecord } from '../journal/journal-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { countsIn } from '../journal/task-record.ts';
import { openRun } from '../runs/pages.ts';
import { chunksOf } from '../runs/run.ts';
import type { Services } from '../services.ts';
import { loadReport, reportOf, rowsReadIn } from '../tasks/stored-report.ts';
import { Tally } from '../tasks/tally.ts';

export async function listFeeds(
  { journal }: Services,
  { source, limit = Number.POSITIVE_INFINITY }: FeedsOptions,
): Promise<FeedSummary[]> {
  const view = await journal.read();
  const isWanted = (record: ImportRecord): boolean => source === undefined || keyOf(record.source) === keyOf(source);
  // Changes of sources and other sources' feeds take numbers too, so it reads further back until it has enough.
  for (let span = limit; ; span *= 10) {
    const records = (await view.imports(Math.max(1, view.state.lastFeed - span + 1))).filter(isWanted);
    if (records.length >= limit || span >= view.state.lastFeed)
      return records.slice(-limit).map((one) => summaryOf(view, one));
  }
}

export function feedDetails(services: Services, feed: number, options: FeedOptions): Promise<FeedDetails> {
  const { store, journal } = services;
  return journal.reading(async (view) => {
    const record = await view.requireImport(feed);
    const summary = { ...summaryOf(view, record), allRows: record.kind === 'feed' ? record.expected.rows : 0 };
    const rejectsFiles = options.rejects === undefined ? [] : await writeRejects(services, feed, options);
    if (record.kind === 'failure' || !record.report || !isKept(view, record))
      return { ...summary, rejectsFileCount: 0, options: null, report: null };
    const { options: reading, findings, held, rejectsFileCount } = await loadReport(store, record.report);
    const kept = { ...summary, rejectsFileCount, options: reading };
    if (!record.intake && held) {
      return { ...kept, report: { ...held, questions: held.questions ?? [], ...headingOf(record), rejectsFiles } };
    }
    const tally = await Tally.ofShares(store, record.intake?.shares ?? [], rowsReadIn(findings), true);
    const report = { ...(await reportOf(view, record, findings, tally)), ...countsIn(summary), rejectsFiles };
    return { ...kept, report };
  });
}

export async function* rejectsOf(
  { store, journal }: Services,
  feed: number,
  signal?: AbortSignal,
): AsyncIterable<RejectsText[]> {
  const { rejects } = await requireKept(await journal.read(), feed, 'rejected rows');
  for await (const pairs of rejects ? chunksOf(await openRun(store, rejects)) : []) {
    throwIfAborted(signal);
    yield pairs.map(({ text }) => JSON.parse(text));
  }
}

async function writeRejects(services: Services, feed: number, { rejects, signal }: FeedOptions): Promise<string[]> {
  await requireKept(await services.journal.read(), feed, 'rejected rows');
  const file = await RejectsFile.open(rejects as string, [services.store.location]);
  try {
    for await (const pieces of rejectsOf(services, feed, signal)) {
      for (const piece of pieces) file.add(piece);
      await file.flush();
    }
  } finally {
    await file.close();
  }
  return file.paths;
}

export async function requireKept(view: JournalView, feed: number, what: string): Promise<FeedRecord> {
  const record = await view.requireImport(feed);
  if (record.kind === 'failure') throw feedClosed(record, `has no ${what}: its import failed`);
  const why = record.report ? `feeds are kept for ${view.state.keep}` : 'it was imported before feeds were kept';
  if (record.report && isKept(view, record)) return record;
  throw new PartlineError('FEED_CLOSED', `The ${what} of feed ${feed} are not in the store: ${why}.`);
}
