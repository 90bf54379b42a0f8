/**
 * Reads .xls, .xlsb and .ods. SheetJS holds a whole workbook in memory and trusts the sizes in it, so it gets a process
 * of its own. A thread would not do: one that outgrows its memory in a single step takes the whole program with it.
 */
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import { encodingBehind, WESTERN } from '../input/encoding.ts';
import type { LocalFile } from '../input/local-file.ts';
import type { BinaryJob, BinaryOutcome } from './binary-process.ts';
import { sheetsOf } from './held-sheets.ts';
import { cannotBeReadIn, tooLarge, type Workbook } from './workbook.ts';
import type { ZipArchive } from './zip-archive.ts';

/** Node runs only the built file, which package.json names. */
const PROCESS = createRequire(import.meta.url).resolve('#workbook-process');

const MOST_MEGABYTES = 200;
/** Both grow with the file, so that a small damaged one is given up soon. */
const HEAP_MEGABYTES = { least: 256, perMegabyte: 40, most: 1500 };
const SECONDS = { least: 20, perMegabyte: 2 };

/** What Node or V8 prints before it ends a process whose heap is full, or that asks for an impossibly large object. */
const OUT_OF_MEMORY = /out of memory|\bOOM\b|invalid size error/i;
const MOST_PRINTED = 10_000;

/** An .xls is no `archive`. `encoding` is for a workbook from before Excel 97 that does not name its code page. */
export async function openWithSheetJs(
  given: LocalFile,
  format: BinaryJob['format'],
  { archive, encoding = '' }: { archive?: ZipArchive; encoding?: string | undefined },
): Promise<Workbook> {
  const { name: file, path = '', size, signal } = given;
  const megabytes = Math.ceil(Math.max(size, archive?.unpackedSize ?? 0) / 1e6);
  if (megabytes > MOST_MEGABYTES) throw tooLarge(file, `${MOST_MEGABYTES} MB`);
  // SheetJS checks neither the checksums nor the stated sizes.
  for (const part of archive?.parts ?? []) await archive?.verify(part);
  const codepage = Number(/^(?:windows|cp|ibm)-?(\d+)$/.exec(encoding)?.[1]) || undefined;
  const heap = Math.min(HEAP_MEGABYTES.least + HEAP_MEGABYTES.perMegabyte * megabytes, HEAP_MEGABYTES.most);
  const job: BinaryJob = { file, format, codepage, seconds: SECONDS.least + SECONDS.perMegabyte * megabytes };
  const input = openSync(path, 'r');
  const child = fork(PROCESS, [JSON.stringify(job)], {
    execArgv: [`--max-old-space-size=${heap}`],
    serialization: 'advanced',
    stdio: [input, 'ignore', 'pipe', 'ipc'],
    signal,
  });
  closeSync(input);
  let outcome: BinaryOutcome | undefined;
  child.on('message', (message: BinaryOutcome) => {
    outcome = message;
    child.kill();
  });
  let printed = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    if (printed.length < MOST_PRINTED) printed += text;
  });
  await once(child, 'close').finally(() => throwIfAborted(signal));
  if (outcome === undefined) {
    if (!OUT_OF_MEMORY.test(printed)) throw endedEarly(file, child, printed);
    throw new PartlineError('LIMIT_EXCEEDED', cannotBeReadIn(`${heap} MB of memory`), { file });
  }
  if ('code' in outcome) throw new PartlineError(outcome.code, outcome.message, { file, line: outcome.line });
  const workbook = { file, format, sheets: sheetsOf(outcome) };
  if (outcome.isUnicode || encoding) return workbook;
  const { name, question } = await encodingBehind(outcome.sheets.flatMap(({ rows }) => rows.slice(0, 1000)).join());
  return { ...(name === WESTERN ? workbook : await openWithSheetJs(given, format, { encoding: name })), question };
}

function endedEarly(file: string, { signalCode, exitCode }: ChildProcess, printed: string): PartlineError {
  const how = signalCode ? `was ended by ${signalCode}` : `ended with status ${exitCode}`;
  const hint = signalCode === 'SIGKILL' ? ', which the system also sends when it is short of memory' : '';
  const message = `The process that reads the workbook ${how}${hint}; try again, or save it as .xlsx or CSV.`;
  return new PartlineError('FILE_UNREADABLE', message, { file, cause: printed || undefined });
}
