import { translationNote } from '../../feeds/bmecat/editions.ts';
import { namesGroups, storeGroups } from '../bmecat/groups.ts';
import { bmecatFeedsOf, rereadingOf, rereadRun } from '../bmecat/rereading.ts';
import type { BmecatRecord } from '../journal/feed-record.ts';
import type { Services } from '../services.ts';
import { Notices } from '../tasks/notices.ts';
import type { ReadFeed } from './read-feed.ts';

/** Reads a BMEcat translation or update together with its source's catalogs. Any other feed is returned as it is. */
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
  const others = await bmecatFeedsOf(await journal.read(), newFeed.source);
  const rereading = await rereadingOf(store, newFeed, read.time, others);
  if (!rereading) return { ...read, newFeed };

  const entries = await rereadRun(staged.entries, rereading, scratch);
  const notices = new Notices(read.findings);
  if (rereading.language) {
    const message = `Each article ${translationNote(rereading.language)}`;
    notices.add({ kind: 'reading', sku: '', file: newFeed.files[0] ?? '', line: 1, message });
  }
  return {
    ...read,
    newFeed: { ...newFeed, ...rereading.changes },
    staged: { ...staged, entries, columns: rereading.changes.columns },
    findings: { ...read.findings, ...notices.report(), ...(rereading.language && { sampleLink: null }) },
  };
}
