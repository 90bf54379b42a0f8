/** The far end of `parseOnThread`. It takes chunks of text until `null` comes, and answers in the same way. */
import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { PartlineError } from '../../model/errors.ts';
import { isStorable } from '../../model/text.ts';
import type { TextChunk } from '../input/text-file.ts';
import type { RecordChunk } from '../table/table.ts';
import { parseRecords } from './parse-records.ts';
import type { PackedChunk, ParserJob, ParserMessage } from './parser-thread.ts';

const port = parentPort as MessagePort;
const { file, layout }: ParserJob = workerData;
const send = (message: ParserMessage): void => port.postMessage(message);

async function* received(): AsyncIterable<TextChunk> {
  for await (const [chunk] of on(port, 'message')) {
    if (chunk === null) return;
    yield chunk;
  }
}

function packed({ records, lines, text, fraction }: RecordChunk): PackedChunk {
  const lengths: number[] = [];
  let cells = '';
  for (const record of records) {
    lengths.push(record.length);
    for (const cell of record) {
      lengths.push(cell.length);
      cells += cell;
    }
  }
  return { cells, lengths: Uint32Array.from(lengths), lines, text: isStorable(text) ? '' : text, fraction };
}

try {
  for await (const chunk of parseRecords(file, received(), layout)) send({ chunk: packed(chunk) });
  send(null);
} catch (error) {
  if (!(error instanceof PartlineError)) throw error;
  send({ failure: { ...error, message: error.message } });
}
