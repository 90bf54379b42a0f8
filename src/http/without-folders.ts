/** The command line records the paths that it was given, and their folders are no business of an HTTP caller. */
import { win32 } from 'node:path';
import type { FeedSummary, ImportReport, Source } from '../index.ts';

/** Windows' rule cuts at either kind of slash. */
const nameOf = win32.basename;

export function feedWithoutFolders<Feed extends FeedSummary>(feed: Feed): Feed {
  return { ...feed, files: feed.files.map((path) => nameOf(path)) };
}

export function sourceWithoutFolders<Summary extends Source>(source: Summary): Summary {
  return { ...source, lastFeed: source.lastFeed && feedWithoutFolders(source.lastFeed) };
}

/** `rejectsUrl` stands in for the files of rejected rows, of which there are `count`. */
export function reportWithoutFolders(report: ImportReport, rejectsUrl: string, count: number): ImportReport {
  const named = <Place extends { file: string }>(place: Place): Place => ({ ...place, file: nameOf(place.file) });
  return {
    ...report,
    files: report.files.map(named),
    rejections: report.rejections.map(named),
    notices: report.notices.map(named),
    rejectsFiles: Array.from({ length: report.rejected > 0 ? count : 0 }, (_, at) =>
      at === 0 ? rejectsUrl : `${rejectsUrl}?file=${at + 1}`,
    ),
  };
}
