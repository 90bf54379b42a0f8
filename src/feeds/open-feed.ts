import { createHash } from 'node:crypto';
import { PartlineError, throwIfAborted } from '../model/errors.ts';
import { namedColumns } from './columns/assign-roles.ts';
import { findColumn } from './columns/header-names.ts';
import type { Feed, FeedInput, ReadingOptions, RowChunk } from './feed.ts';
import { headerOf } from './feed-header.ts';
import { openReader } from './formats.ts';
import { type LocalFile, openLocalFile } from './input/local-file.ts';
import { recordLines } from './input/record-lines.ts';
import { Spool } from './input/spool.ts';
import { TextFile } from './input/text-file.ts';
import { openJsonLines } from './jsonl/jsonl-reader.ts';
import { prefixRow } from './prefix.ts';
import type { FileReader } from './reader.ts';
import { normaliseOptions } from './reading-options.ts';

interface Part {
  file: LocalFile;
  reader: FileReader;
}

/** Hashes every file and reads its header, so that a feed that cannot be used fails before any row is written. */
export async function openFeed(
  input: FeedInput,
  { signal, ...given }: ReadingOptions & { signal?: AbortSignal } = {},
): Promise<Feed> {
  const options = normaliseOptions(given);
  const spool = new Spool();
  try {
    const parts = await openParts(input, options, spool, signal);
    requireMappedColumns(parts, options);
    return {
      digest: createHash('sha256')
        .update(JSON.stringify([parts.map(({ file }) => file.hash), options]))
        .digest('hex'),
      size: sizeOf(parts),
      header: headerOf(parts.map(({ reader }) => reader)),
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

async function openParts(
  input: FeedInput,
  options: ReadingOptions,
  spool: Spool,
  signal: AbortSignal | undefined,
): Promise<Part[]> {
  if ('records' in input) {
    const file = await openLocalFile({ name: 'records', bytes: recordLines(input.records) }, spool, signal);
    return [{ file, reader: await openJsonLines(await TextFile.open(file, 'utf-8'), options) }];
  }
  if (input.files.length === 0) throw new PartlineError('INVALID_OPTION', 'Name at least one file to import.');
  const parts: Part[] = [];
  for (const given of input.files) {
    const file = await openLocalFile(given, spool, signal);
    parts.push({ file, reader: await openReader(file, options) });
  }
  return parts;
}

/** A mapping may be meant for only one of a feed's files, but one that fits none is a slip. */
function requireMappedColumns(parts: readonly Part[], options: ReadingOptions): void {
  const names = parts.flatMap(({ reader }) => reader.reading.columns.map(({ column }) => column));
  const missing = namedColumns(options).find(([, column]) => findColumn(names, column) < 0);
  if (missing === undefined || names.length === 0) return;
  const message = `There is no column "${missing[1]}" to ${missing[0]}; the columns are ${names.join(', ')}.`;
  throw new PartlineError('FEED_UNUSABLE', message, { file: parts[0]?.file.name });
}

function sizeOf(parts: readonly Part[]): number {
  return parts.reduce((sum, { file }) => sum + file.size, 0);
}

async function* readParts(
  parts: readonly Part[],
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
