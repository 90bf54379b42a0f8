import type { ServerResponse } from 'node:http';
import { finished, Readable } from 'node:stream';
import { z } from '@hono/zod-openapi';

export const REJECTS = {
  description: 'CSV for a table, else JSON Lines.',
  content: { 'text/csv': { schema: z.string() }, 'application/jsonl': { schema: z.string() } },
};

/** Streams a rejects file. Its first piece is read before the answer begins, so that a refusal keeps its status. */
export async function rejectsDownload(text: AsyncIterable<string>, outgoing: ServerResponse): Promise<Response> {
  const pieces = text[Symbol.asyncIterator]();
  const first = await pieces.next();
  // A caller that leaves half way must not keep a file open.
  finished(outgoing, () => pieces.return?.().catch(() => {}));
  async function* bytes(): AsyncIterable<Buffer> {
    for (let piece = first; !piece.done; piece = await pieces.next()) yield Buffer.from(piece.value);
  }
  // Only a table's rejects begin with a byte order mark.
  const isTable = !first.done && first.value.startsWith('\ufeff');
  return new Response(Readable.toWeb(Readable.from(bytes(), { objectMode: false })) as ReadableStream, {
    headers: {
      'Content-Type': isTable ? 'text/csv; charset=utf-8' : 'application/jsonl',
      'Content-Disposition': `attachment; filename="rejects.${isTable ? 'csv' : 'jsonl'}"`,
    },
  });
}
