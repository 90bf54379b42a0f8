/** Parses a large file on another thread, some chunks ahead, while this one makes rows of the chunks before. */
import { on } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { PartlineError } from '../../model/errors.ts';
import type { TextChunk } from '../input/text-file.ts';
import type { RecordChunk } from '../table/table.ts';
import type { RecordLayout } from './parse-records.ts';

const CHUNKS_AHEAD = 16;
/** The thread needs little memory, and V8 lets garbage pile up in proportion to these limits. */
const SMALL_HEAP = { maxYoungGenerationSizeMb: 8, maxOldGenerationSizeMb: 512 };

export interface ParserJob {
  file: string;
  layout: RecordLayout;
}

/** One text passes between threads far quicker than its thousands of cells would. */
export interface PackedChunk extends Omit<RecordChunk, 'records'> {
  cells: string;
  /** For each record, the number of its cells and then their lengths. */
  lengths: Uint32Array;
}

/** An error loses its own fields on the way, so it comes as plain data. */
export type ParserMessage = { chunk: PackedChunk } | { failure: PartlineError } | null;

export async function* parseOnThread(
  file: string,
  chunks: AsyncIterable<TextChunk>,
  layout: RecordLayout,
): AsyncGenerator<RecordChunk> {
  // Node runs only the built file, which package.json names.
  const path = createRequire(import.meta.url).resolve('#csv-worker');
  const workerData: ParserJob = { file, layout };
  const worker = new Worker(path, { workerData, execArgv: [], resourceLimits: SMALL_HEAP });
  const messages = on(worker, 'message');
  async function next(): Promise<RecordChunk | null> {
    const [message]: [ParserMessage] = (await messages.next()).value;
    if (message === null || 'chunk' in message) return message && unpacked(message.chunk);
    throw Object.assign(new PartlineError(message.failure.code, message.failure.message), message.failure);
  }
  try {
    let sent = 0;
    for await (const chunk of chunks) {
      worker.postMessage(chunk);
      if (++sent > CHUNKS_AHEAD) yield (await next()) as RecordChunk;
    }
    worker.postMessage(null);
    for (let chunk = await next(); chunk; chunk = await next()) yield chunk;
  } finally {
    await worker.terminate();
  }
}

function unpacked({ cells, lengths, ...chunk }: PackedChunk): RecordChunk {
  const records: string[][] = [];
  for (let at = 0, start = 0; at < lengths.length; ) {
    const record = new Array<string>(lengths[at++] as number);
    for (let cell = 0; cell < record.length; cell++) {
      const end = start + (lengths[at++] as number);
      record[cell] = cells.slice(start, end);
      start = end;
    }
    records.push(record);
  }
  return { ...chunk, records };
}
