import { PartlineError } from '../model/errors.ts';
import { keyOf } from '../model/keys.ts';
import { DAY_MS } from '../model/time.ts';
import type { FeedHeader } from './feed.ts';
import type { FileReader } from './reader.ts';

/** What the files of one feed say about it together. The parts of a split catalog may be made hours apart. */
export function headerOf(readers: readonly FileReader[]): FeedHeader {
  const headers = readers.flatMap(({ header, reading }) => (header ? { ...header, file: reading.file } : []));
  const [first] = headers;
  if (!first) return {};
  const { full, counter } = first;
  const other = headers.find((header) => header.full !== full || header.counter !== counter);
  if (other) {
    const message = `${first.file} and ${other.file} are not parts of one catalog or one update; import each by itself.`;
    throw new PartlineError('FEED_UNUSABLE', message);
  }

  const [source, ...sources] = headers.flatMap((header) => header.source ?? []);
  const rival = sources.find((name) => keyOf(name) !== keyOf(source ?? ''));
  const times = headers.flatMap((header) => header.time ?? []);
  const time = times.length > 0 ? Math.max(...times) : undefined;
  const areApart = time !== undefined && time - Math.min(...times) > DAY_MS;
  return {
    source,
    time,
    full,
    counter,
    edition: first.edition,
    groups: () => headers.flatMap((header) => header.groups?.() ?? []),
    sourceDoubt: rival && `The files are from "${source}" and "${rival}", so import each by itself`,
    timeDoubt: areApart
      ? 'The files were made more than a day apart, so import each by itself'
      : headers.find((header) => header.timeDoubt)?.timeDoubt,
  };
}
