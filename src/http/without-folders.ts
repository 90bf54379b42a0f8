/**
 * A feed imported on the command line records its files' paths. HTTP callers get only the names, never the server's
 * folders.
 */
import { win32 } from 'node:path';
import type { FeedSummary, ImportReport, Source } from '../index.ts';

/** The Windows version splits at both kinds of slash, so it handles paths that were recorded on any system. */
const nameOf = win32.basename;

export function feedWithoutFolders<Feed extends FeedSummary>(feed: Feed): Feed {
  return { ...feed, files: feed.files.map((path) => nameOf(path)) };
}

export function sourceWithoutFolders<Summary extends Source>(source: Summary): Summary {
  return { ...source, lastFeed: source.lastFeed && feedWithoutFolders(source.lastFeed) };
}

/** Also replaces the paths of the `count` files of rejected rows with URLs under `rejectsUrl`. */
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
