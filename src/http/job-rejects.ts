/** A job's rejects files share one temporary file, with a line of JSON for each piece. */
import { closeSync, createReadStream, openSync, statSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { type ImportReport, PartlineError, type RejectsText } from '../index.ts';

/** Runs an import, and writes to `path` each piece of rejected rows that it passes to `add`. */
export async function keepingRejects(
  path: string,
  run: (add: (piece: RejectsText) => void) => Promise<ImportReport>,
): Promise<{ report: ImportReport; rejectsFileCount: number }> {
  const descriptor = openSync(path, 'w');
  let rejectsFileCount = 0;
  function add(piece: RejectsText): void {
    rejectsFileCount = Math.max(rejectsFileCount, piece.sheet + 1);
    try {
      if (piece.text !== '') writeFileSync(descriptor, `${JSON.stringify(piece)}\n`);
    } catch (cause) {
      throw new PartlineError('FILE_UNWRITABLE', `The rejected rows cannot be kept: ${cause}`, { cause });
    }
  }
  const report = await run(add).finally(() => closeSync(descriptor));
  return { report, rejectsFileCount };
}

export function holdsRejects(path: string): boolean {
  return statSync(path).size > 0;
}

/** `file` counts from 1. */
export async function* readRejects(path: string, file: number): AsyncIterable<string> {
  const input = createReadStream('', { fd: openSync(path, 'r') });
  try {
    for await (const line of createInterface({ input })) {
      const { sheet, text }: RejectsText = JSON.parse(line);
      if (sheet === file - 1) yield text;
    }
  } finally {
    input.destroy();
  }
}
