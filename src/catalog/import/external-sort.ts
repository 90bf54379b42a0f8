/** Sorts more lines than memory holds: sorted runs go to one temporary file, and are merged as they are read back. */
import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { PartlineError } from '../../model/errors.ts';

const RUN_LENGTH = 8_000_000;
const READ_BYTES = 32_768;

interface Run {
  at: number;
  end: number;
  decoder: StringDecoder;
  /** Read, but not yet merged. */
  lines: string[];
  unfinishedLine: string;
}

/** Takes all lines, and then gives them back in JavaScript's order of strings, a few at a time. */
export async function* sortLines(chunks: AsyncIterable<string[]>, runLength = RUN_LENGTH): AsyncIterable<string[]> {
  const file = await openNameless().catch(explain);
  try {
    yield* merge(file, await writeRuns(file, chunks, runLength));
  } finally {
    await file.close();
  }
}

/** Without a name, it is gone however the process ends. */
async function openNameless(): Promise<FileHandle> {
  const path = join(tmpdir(), `partline-sort-${randomUUID()}`);
  const file = await open(path, 'ax+', 0o600);
  await unlink(path);
  return file;
}

async function writeRuns(file: FileHandle, chunks: AsyncIterable<string[]>, runLength: number): Promise<Run[]> {
  const runs: Run[] = [];
  let lines: string[] = [];
  let length = 0;
  async function writeRun(): Promise<void> {
    const bytes = Buffer.from(`${lines.sort().join('\n')}\n`);
    const at = runs.at(-1)?.end ?? 0;
    runs.push({ at, end: at + bytes.length, decoder: new StringDecoder(), lines: [], unfinishedLine: '' });
    [lines, length] = [[], 0];
    await file.appendFile(bytes).catch(explain);
  }
  for await (const chunk of chunks) {
    for (const line of chunk) {
      lines.push(line);
      length += line.length;
    }
    if (length >= runLength) await writeRun();
  }
  if (lines.length > 0) await writeRun();
  return runs;
}

/** No unread line comes before the least of the runs' last lines in hand, so all up to that one can go. */
async function* merge(file: FileHandle, runs: Run[]): AsyncIterable<string[]> {
  for (;;) {
    let bound: string | undefined;
    for (const run of runs) {
      while (run.lines.length === 0 && run.at < run.end) await readMore(file, run);
      const last = run.lines.at(-1);
      if (last !== undefined && (bound === undefined || last < bound)) bound = last;
    }
    if (bound === undefined) return;
    const ready: string[] = [];
    for (const { lines } of runs) {
      const beyond = lines.findIndex((line) => line > bound);
      ready.push(...lines.splice(0, beyond < 0 ? lines.length : beyond));
    }
    yield ready.sort();
  }
}

async function readMore(file: FileHandle, run: Run): Promise<void> {
  const buffer = Buffer.allocUnsafe(Math.min(READ_BYTES, run.end - run.at));
  const { bytesRead } = await file.read(buffer, 0, buffer.length, run.at).catch(explain);
  run.at += bytesRead;
  run.lines = run.decoder.write(buffer.subarray(0, bytesRead)).split('\n');
  run.lines[0] = run.unfinishedLine + run.lines[0];
  run.unfinishedLine = run.lines.pop() as string;
}

function explain(cause: NodeJS.ErrnoException): never {
  const message = `A large feed is sorted in a temporary file, which failed (${cause.code}); free some space, or set TMPDIR.`;
  throw new PartlineError('FILE_UNWRITABLE', message, { file: tmpdir(), cause });
}
