import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import type { FeedFile } from '../feed.ts';
import { gunzipped, isGzip } from './gzip.ts';
import type { Spool } from './spool.ts';

/** A file's content, which can be read as often as needed. */
export interface LocalFile {
  /** What messages call it. */
  readonly name: string;
  readonly size: number;
  readonly hash: string;
  /** The first bytes. */
  readonly head: Buffer;
  /** It came from a gzip file that breaks off. */
  readonly isCut?: boolean;
  /** Where it lies, for a format that is not read from front to back. */
  readonly path?: string;
  bytes(): AsyncIterable<Buffer>;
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
    const path = await pathOf(file, spool, signal);
    const { size, mtimeMs } = await stat(path);
    const hash = createHash('sha256');
    let head: Buffer | undefined;
    for await (const chunk of createReadStream(path, { signal })) {
      head ??= chunk;
      hash.update(chunk);
    }
    const bytes = (): AsyncIterable<Buffer> => readUnchanged(path, name, `${size} ${mtimeMs}`, signal);
    const local = { name, path, size, hash: hash.digest('hex'), head: head ?? Buffer.alloc(0), bytes };
    if (!isGzip(local)) return local;
    const content = await gunzipped(local);
    return isZip(content) ? { ...content, path: await spool.write(content.bytes(), signal) } : content;
  } catch (error) {
    throw explain(error, name);
  }
}

export function isZip({ head }: LocalFile): boolean {
  return ['PK\x03\x04', 'PK\x05\x06'].includes(head.toString('latin1', 0, 4));
}

async function pathOf(file: FeedFile, spool: Spool, signal: AbortSignal | undefined): Promise<string> {
  if (typeof file !== 'string' && 'bytes' in file) return spool.write(file.bytes, signal);
  const path = typeof file === 'string' ? file : file.path;
  return (await stat(path)).isFile() ? path : spool.write(createReadStream(path), signal);
}

/** A file that is still being written is not the one that was hashed, and must not finish a feed. */
async function* readUnchanged(
  path: string,
  name: string,
  version: string,
  signal: AbortSignal | undefined,
): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path, { signal });
    const { size, mtimeMs } = await stat(path);
    if (`${size} ${mtimeMs}` === version) return;
  } catch (error) {
    throwIfAborted(signal);
    throw explain(error, name);
  }
  throw new PartlineError('FEED_BROKEN', 'The file changed while it was read; import it again.', { file: name });
}

function explain(cause: unknown, file: string): PartlineError {
  if (cause instanceof PartlineError) return cause;
  const { code = '', message = String(cause) } = (cause ?? {}) as NodeJS.ErrnoException;
  return new PartlineError('FILE_UNREADABLE', REASONS[code] ?? `Reading failed (${message}).`, { file, cause });
}
