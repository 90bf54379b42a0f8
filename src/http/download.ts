import type { ServerResponse } from 'node:http';
import { finished, Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { z } from '@hono/zod-openapi';

export const DOWNLOAD = {
  description: 'CSV for a table, else JSON Lines.',
  content: { 'text/csv': { schema: z.string() }, 'application/jsonl': { schema: z.string() } },
};

export function rejectsName(file = 1): string {
  return file === 1 ? 'rejects' : `rejects-${file}`;
}

const BATCH_LENGTH = 64 * 1024;

/**
 * Streams a file. Its first piece is read before the answer begins, so that a refusal keeps its status. A later failure
 * breaks the connection, so that no caller mistakes a truncated file for a whole one.
 */
export async function download(name: string, text: AsyncIterable<string>, outgoing: ServerResponse): Promise<Response> {
  const pieces = text[Symbol.asyncIterator]();
  const first = await pieces.next();
  // A caller that leaves half way must not keep a file open.
  finished(outgoing, () => pieces.return?.().catch(() => {}));
  async function* batches(): AsyncIterable<Buffer> {
    let batch = '';
    for (let piece = first; !piece.done; piece = await pieces.next()) {
      batch += piece.value;
      if (batch.length < BATCH_LENGTH) continue;
      yield Buffer.from(batch);
      batch = '';
      // SQLite's calls are synchronous, so without this pause no other request would run until the download ends.
      await setImmediate();
    }
    yield Buffer.from(batch);
  }
  // Only a table begins with a byte order mark.
  const isTable = !first.done && first.value.startsWith('\ufeff');
  return new Response(Readable.toWeb(Readable.from(batches(), { objectMode: false })) as ReadableStream, {
    headers: {
      'Content-Type': isTable ? 'text/csv; charset=utf-8' : 'application/jsonl',
      'Content-Disposition': `attachment; filename="${name}.${isTable ? 'csv' : 'jsonl'}"`,
      // Otherwise Hono's Node adapter reads ahead to find the length, and treats a failure there as the end of the
      // file.
      'Transfer-Encoding': 'chunked',
    },
  });
}
