import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import type { FeedFile } from '../feed.ts';
import { gunzipped, isGzip } from './gzip.ts';
import { type HashedFile, hashFile } from './hashed-file.ts';
import type { Spool } from './spool.ts';

/** A file's content, which can be read as often as needed. */
export interface LocalFile extends HashedFile {
  /** What messages call it. */
  readonly name: string;
  /** Where a copy of a zip archive or an .xls workbook lies, since that is not read from front to back. */
  readonly path?: string;
  /** For after the last row of such a file. Its rows came from the copy, which cannot show a change. */
  requireUnchanged?(): Promise<void>;
  /** Cancels the reading of such a file. */
  readonly signal?: AbortSignal | undefined;
}

const REASONS: Record<string, string> = {
  ENOENT: 'There is no such file; check the path.',
  ENOTDIR: 'There is no such file; check the path.',
  EISDIR: 'This is a directory; name the files in it.',
  EACCES: 'The file may not be read; check its permissions.',
  ENOSPC: 'There is no room for a temporary copy; free some space, or set TMPDIR.',
};

export async function openLocalFile(file: FeedFile, spool: Spool, signal: AbortSignal | undefined): Promise<LocalFile> {
  const name = typeof file === 'string' ? file : (file.name ?? 'input');
  try {
    const hashed = await hashFile(await pathOf(file, spool, signal), name, signal);
    async function* bytes(): AsyncGenerator<Buffer> {
      try {
        yield* hashed.bytes();
      } catch (error) {
        throwIfAborted(signal);
        throw explain(error, name);
      }
    }
    const content = isGzip(hashed) ? await gunzipped({ ...hashed, bytes }, name) : { ...hashed, bytes };
    if (!isZip(content) && !isXls(content)) return { ...content, name };
    const requireUnchanged = async (): Promise<void> => {
      for await (const _ of bytes());
    };
    return { ...content, name, path: await spool.write(content.bytes(), signal), requireUnchanged, signal };
  } catch (error) {
    throw explain(error, name);
  }
}

export function isZip({ head }: HashedFile): boolean {
  return ['PK\x03\x04', 'PK\x05\x06'].includes(head.toString('latin1', 0, 4));
}

/** A compound file or, before Excel 5, a bare record that begins a sheet. */
function isXls({ head }: HashedFile): boolean {
  return /^(?:d0cf11e0|090[0248](?:04|06|08|10)00)/.test(head.toString('hex', 0, 4));
}

async function pathOf(file: FeedFile, spool: Spool, signal: AbortSignal | undefined): Promise<string> {
  if (typeof file !== 'string' && 'bytes' in file) return spool.write(file.bytes, signal);
  const path = typeof file === 'string' ? file : file.path;
  return (await stat(path)).isFile() ? path : spool.write(createReadStream(path), signal);
}

function explain(cause: unknown, file: string): PartlineError {
  if (cause instanceof PartlineError) return cause;
  const { code = '', message = String(cause) } = (cause ?? {}) as NodeJS.ErrnoException;
  return new PartlineError('FILE_UNREADABLE', REASONS[code] ?? `Reading failed (${message}).`, { file, cause });
}
