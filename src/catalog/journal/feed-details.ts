/** The list of feeds, and each kept one's report and rejected rows. */
import { RejectsFile } from '../../feeds/own/rejects-file.ts';
import type { RejectsText } from '../../feeds/own/rejects-format.ts';
import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import type { FeedDetails, FeedOptions, FeedSummary, FeedsOptions } from '../../model/schemas/index.ts';
import { loadReport, readingIn, reportOf } from '../import/stored-report.ts';
import { Tally } from '../import/tally.ts';
import { openRun } from '../runs/pages.ts';
import { chunksOf } from '../runs/run.ts';
import type { Services } from '../services.ts';
import { countsIn, type FeedRecord, headingOf } from './feed-record.ts';
import type { JournalView } from './journal-view.ts';

export async function listFeeds({ journal }: Services, { source, limit }: FeedsOptions): Promise<FeedSummary[]> {
  const view = await journal.read();
  const from = limit === undefined || source !== undefined ? 1 : Math.max(1, view.state.lastFeed - limit + 1);
  const records = (await view.feeds(from)).filter((one) => source === undefined || keyOf(one.source) === keyOf(source));
  return records.slice(limit === undefined ? 0 : -limit).map((record) => view.summaryOf(record));
}

export function feedDetails(services: Services, feed: number, options: FeedOptions): Promise<FeedDetails> {
  const { store, journal } = services;
  return journal.reading(async (view) => {
    const record = await view.requireFeed(feed);
    const summary = view.summaryOf(record);
    const rejectsFiles = options.rejects === undefined ? [] : await writeRejects(services, feed, options);
    if (!record.report || view.keptUntil(record) === null) return { ...summary, options: null, report: null };
    const { options: reading, findings, held } = await loadReport(store, record.report);
    if (!record.intake && held) {
      return { ...summary, options: reading, report: { ...held, ...headingOf(record), rejectsFiles } };
    }
    const tally = await Tally.ofShares(store, record.intake?.shares ?? [], readingIn(findings), true);
    const report = { ...(await reportOf(view, record, findings, tally)), ...countsIn(summary), rejectsFiles };
    return { ...summary, options: reading, report };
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
  const record = await view.requireFeed(feed);
  const why = record.report ? `feeds are kept for ${view.state.keep}` : 'it was imported before feeds were kept';
  if (record.report && view.keptUntil(record) !== null) return record;
  throw new PartlineError('FEED_CLOSED', `The ${what} of feed ${feed} are not in the store: ${why}.`);
}
