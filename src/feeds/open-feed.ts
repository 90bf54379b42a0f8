import { createHash } from 'node:crypto';
import { PartlineError, throwIfAborted } from '../model/errors.ts';
import type { ReadingOptions } from '../model/schemas/index.ts';
import { prefixRow } from './build-row.ts';
import { namedColumns } from './columns/assign-roles.ts';
import { findColumn } from './columns/header-names.ts';
import type { Feed, FeedInput, RowChunk } from './feed.ts';
import { headerOf } from './feed-header.ts';
import { openReader } from './formats.ts';
import { type LocalFile, openLocalFile } from './input/local-file.ts';
import { Spool } from './input/spool.ts';
import { TextFile } from './input/text-file.ts';
import { asJsonLines } from './json/program-records.ts';
import { openJsonLines } from './json/record-reader.ts';
import { overridden, requireOneFeed } from './own/carried-options.ts';
import type { FeedLabel } from './own/feed-label.ts';
import { type Rejects, rejectsInText } from './own/open-rejects.ts';
import type { FileReader } from './reader.ts';
import { normaliseOptions } from './reading-options.ts';

interface FeedPart {
  file: LocalFile;
  reader: FileReader;
}

interface OpenedFile {
  file: LocalFile;
  reader: FileReader | Rejects;
}

/** Hashes every file and reads its header, so that a feed that cannot be used fails before any row is written. */
export async function openFeed(
  input: FeedInput,
  { signal, ...given }: ReadingOptions & { signal?: AbortSignal } = {},
): Promise<Feed> {
  const stated = normaliseOptions(given);
  const spool = new Spool();
  try {
    const opened = await openFiles(input, stated, spool, signal);
    const isRejects = opened.some(({ reader }) => 'open' in reader);
    const carried = isRejects ? labelOf(opened) : null;
    const options = isRejects ? overridden(carried?.options ?? {}, given) : stated;
    const parts: FeedPart[] = [];
    for (const { file, reader } of opened)
      parts.push({ file, reader: 'open' in reader ? await reader.open(options) : reader });
    requireMappedColumns(parts, stated, carried?.options ?? {});
    const hashes = parts.map(({ file }) => file.hash);
    return {
      digest: digestOf([hashes, stated]),
      contentDigest: digestOf([hashes, { sheet: stated.sheet }]),
      isRejects,
      options,
      size: sizeOf(parts),
      header: carried ? { source: carried.source } : headerOf(parts.map(({ reader }) => reader)),
      files: parts.map(({ reader }) => reader.reading),
      columns: parts.flatMap(({ reader }) => reader.columns ?? []),
      tables: new Map(parts.flatMap(({ file, reader }) => (reader.table ? [[file.name, reader.table]] : []))),
      read: (time) => readParts(parts, time, options.prefix, signal),
      close: () => spool.remove(),
    };
  } catch (error) {
    await spool.remove();
    throwIfAborted(signal);
    throw error;
  }
}

async function openFiles(
  input: FeedInput,
  options: ReadingOptions,
  spool: Spool,
  signal: AbortSignal | undefined,
): Promise<OpenedFile[]> {
  if ('records' in input) {
    const file = await openLocalFile({ name: 'records', bytes: asJsonLines(input.records) }, spool, signal);
    const rejects = await rejectsInText(file, undefined);
    return [{ file, reader: rejects ?? (await openJsonLines(await TextFile.open(file, 'utf-8'), options)) }];
  }
  if (input.files.length === 0) throw new PartlineError('INVALID_OPTION', 'Name at least one file to import.');
  const opened: OpenedFile[] = [];
  for (const given of input.files) {
    const file = await openLocalFile(given, spool, signal);
    opened.push({ file, reader: await openReader(file, options) });
  }
  return opened;
}

/** What the files of a feed of rejected rows carry. Any other file among them would be read with their options. */
function labelOf(opened: readonly OpenedFile[]): FeedLabel | null {
  const [first, ...others] = opened.flatMap(({ file, reader }) => {
    if ('open' in reader) return reader.first ?? [];
    const message = 'This file is no rejects file, as another of the feed is; import the rejected rows by themselves.';
    throw new PartlineError('FEED_UNUSABLE', message, { file: file.name });
  });
  if (first === undefined) return null;
  for (const other of others) requireOneFeed(first, other);
  return first.label;
}

function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

/**
 * A column that the options name must be in at least one of the feed's files.
 * Columns that rejected rows name count as present, since their original feed had them.
 */
function requireMappedColumns(parts: readonly FeedPart[], options: ReadingOptions, carried: ReadingOptions): void {
  const names = parts.flatMap(({ reader }) => reader.reading.columns.map(({ column }) => column));
  const known = [...names, ...namedColumns(carried).map(([, column]) => column)];
  const missing = namedColumns(options).find(([, column]) => findColumn(known, column) < 0);
  if (missing === undefined || names.length === 0) return;
  const message = `There is no column "${missing[1]}" to ${missing[0]}; the columns are ${names.join(', ')}.`;
  throw new PartlineError('FEED_UNUSABLE', message, { file: parts[0]?.file.name });
}

function sizeOf(parts: readonly FeedPart[]): number {
  return parts.reduce((sum, { file }) => sum + file.size, 0);
}

async function* readParts(
  parts: readonly FeedPart[],
  time: number | undefined,
  prefix: string | undefined,
  signal: AbortSignal | undefined,
): AsyncGenerator<RowChunk> {
  const total = sizeOf(parts);
  let done = 0;
  for (const { file, reader } of parts) {
    for await (const { rows, fraction } of reader.read(time)) {
      throwIfAborted(signal);
      if (rows.length === 0) continue;
      yield {
        rows: prefix ? rows.map((row) => prefixRow(row, prefix)) : rows,
        fraction: (done + fraction * file.size) / total,
      };
    }
    await file.requireUnchanged?.();
    done += file.size;
  }
}
