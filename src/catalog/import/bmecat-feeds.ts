/**
 * Two kinds of BMEcat feed depend on another: a translation on the catalog in the first language, and an update on the
 * catalog that names its groups. A feed is read with those that are in. One that came too early is *restated*: its kept
 * entries go in again as another reading of the same file, which undoes the first. So the order does not matter.
 */
import { translationNote } from '../../feeds/bmecat/editions.ts';
import { throwIfAborted } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import { namesGroups, storeGroups } from '../bmecat/groups.ts';
import { type BmecatFeed, type Rereading, rereadingOf, rereadRun } from '../bmecat/rereading.ts';
import { type BmecatRecord, isLive } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { register } from '../journal/register.ts';
import { openRun, type RunRef, requireFresh, storeRun } from '../runs/pages.ts';
import { Scratch } from '../runs/scratch.ts';
import type { Services } from '../services.ts';
import { completeTask } from '../tasks/complete-task.ts';
import { Notices } from '../tasks/notices.ts';
import { loadReport, storeReport } from '../tasks/stored-report.ts';
import type { ReadFeed } from './read-feed.ts';

/** Only a catalog, or an update that names groups, gets a `bmecat` record. No other feed has to look at the rest. */
export async function readAmongCatalogs({ store, journal }: Services, read: ReadFeed): Promise<ReadFeed> {
  const { feed, staged, scratch, options } = read;
  const { full, edition } = feed.header;
  const groups = feed.header.groups?.() ?? [];
  const needsGroups = !full && groups.length > 0 && (await namesGroups(staged.entries));
  if (!full && !needsGroups) return read;
  const bmecat: BmecatRecord = { digest: feed.digest, contentDigest: feed.contentDigest, size: feed.size, edition };
  if (needsGroups) bmecat.needsGroups = true;
  else if (!options.dryRun) bmecat.groups = await storeGroups(store, groups);
  const newFeed = { ...read.newFeed, bmecat };
  const rereading = await rereadingOf(store, newFeed, read.time, await feedsOf(await journal.read(), newFeed.source));
  if (!rereading) return { ...read, newFeed };

  const entries = await rereadRun(staged.entries, rereading, scratch);
  const notices = new Notices(read.findings);
  if (rereading.language) {
    const message = `Each article ${translationNote(rereading.language)}`;
    notices.add({ kind: 'reading', sku: '', file: newFeed.files[0] ?? '', line: 1, message });
  }
  return {
    ...read,
    newFeed: rereading.newFeed,
    staged: { ...staged, entries, columns: rereading.newFeed.columns },
    findings: { ...read.findings, ...notices.report(), ...(rereading.language && { sampleLink: null }) },
  };
}

/** It reads the feeds anew after the import, so of two that race the later sees both. A killed one does it when run again. */
export async function restateOthers(services: Services, source: string, signal?: AbortSignal): Promise<void> {
  const { store, journal } = services;
  const hasRestated = await journal.reading(async (view) => {
    const feeds = await feedsOf(view, source);
    let isChanged = false;
    // Undated feeds count in the order in which they came.
    for (const record of feeds.filter((one) => one.content && view.keptUntil(one) !== null)) {
      throwIfAborted(signal);
      if (record.bmecat.isRestated && !record.intake?.finishedAt) await completeTask(services, record.feed, { signal });
      const { digest, contentDigest } = record.bmecat;
      const rereading = await rereadingOf(store, { ...record, digest, contentDigest }, record.time, feeds);
      if (rereading && (await restate(services, record, rereading, signal))) isChanged = true;
    }
    return isChanged;
  });
  // Another importer may have got there first, and knowing less.
  if (hasRestated) await restateOthers(services, source, signal);
}

async function feedsOf(view: JournalView, source: string): Promise<BmecatFeed[]> {
  return (await view.feeds()).filter(
    (record): record is BmecatFeed => !!record.bmecat && isLive(record) && keyOf(record.source) === keyOf(source),
  );
}

/** Returns whether the feed has been replaced, by this importer or another. */
async function restate(
  services: Services,
  record: BmecatFeed,
  rereading: Rereading,
  signal?: AbortSignal,
): Promise<boolean> {
  const { store, journal } = services;
  // A run belongs to one feed, and goes when that expires. The rejected rows stay with the first reading.
  const runs = await Scratch.using(async (scratch) => ({
    entries: await storeRun(store, await rereadRun(await openRun(store, record.entries as RunRef), rereading, scratch)),
    report: await storeReport(store, await loadReport(store, record.report as RunRef), scratch),
  }));
  const bmecat = { ...rereading.newFeed.bmecat, isRestated: true };
  const view = await journal.commit(async (view) => {
    if (!isLive(await view.requireFeed(record.feed))) return null;
    requireFresh([runs.entries, runs.report]);
    return (await register(view, { ...rereading.newFeed, ...runs, rejects: undefined, bmecat }, 1)).commit;
  });
  const restated = await view.feedKnownAs(record.content as string);
  if (restated) await completeTask(services, restated.feed, { signal });
  return !isLive(await view.requireFeed(record.feed));
}
