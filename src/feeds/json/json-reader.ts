import { PartlineError } from '../../model/errors.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { claimedRoles, isUsable } from '../columns/assign-roles.ts';
import type { TextFile } from '../input/text-file.ts';
import type { FileReader } from '../reader.ts';
import { isObject, tryParsing } from './exact-json.ts';
import { NestedFields } from './nested-fields.ts';
import { openJsonLines, openRecords, type RecordTexts } from './record-reader.ts';
import { RecordScanner, type ScannedRecord } from './record-scanner.ts';
import { withNested } from './record-shapes.ts';

const SAMPLED_RECORDS = 1000;

/** An array of records, an object that wraps one, objects printed over several lines, or else JSON Lines. */
export async function openJson(file: TextFile, options: ReadingOptions): Promise<FileReader> {
  const open = (kind: 'members' | 'top', list?: number): Promise<FileReader> =>
    openRecords(file, 'json', () => recordTexts(file, new RecordScanner(file.name, kind), list), options);
  if (/^\s*\[/.test(file.head)) return open('members');

  const [first, second] = valuesAtTop(file);
  const mayWrap = second === undefined && !(first && isPart(first, options));
  const list = mayWrap ? await findList(file, options) : undefined;
  if (list !== undefined) return open('members', list);
  const isPrinted = first ? /[\r\n]/.test(first.text) : /^\s*\{[ \t]*[\r\n]/.test(file.head);
  return isPrinted ? open('top') : openJsonLines(file, options);
}

function valuesAtTop({ name, head }: TextFile): ScannedRecord[] {
  const scanner = new RecordScanner(name, 'top');
  try {
    scanner.write(head);
  } catch {
    // Only the values before a fault are needed here. Reading the file reports the fault.
  }
  return scanner.records;
}

function isPart({ text }: ScannedRecord, options: ReadingOptions): boolean {
  const record = tryParsing(text)?.value;
  if (!isObject(record)) return false;
  // A key that holds records, as in {"part":[{…}]}, is no column.
  const own = Object.fromEntries(
    Object.entries(record).filter(([, value]) => !(Array.isArray(value) && isObject(value[0]))),
  );
  const nested = new NestedFields(options);
  const headers = Object.keys(nested.widen(own));
  return isUsable(claimedRoles({ headers, rows: [] }, withNested(options, nested.recognisedIn(own))));
}

/** The array that holds parts, or else the only one. It takes a pass of its own, since a second one may come last. */
async function findList(file: TextFile, options: ReadingOptions): Promise<number | undefined> {
  const scanner = new RecordScanner(file.name, 'members');
  const usable = new Set<number>();
  const sampled: number[] = [];
  let holdsObjects = false;
  try {
    for await (const { records } of scan(file, scanner)) {
      for (const record of records) {
        const count = sampled[record.list] ?? 0;
        sampled[record.list] = count + 1;
        holdsObjects ||= record.text.startsWith('{');
        if (count < SAMPLED_RECORDS && !usable.has(record.list) && isPart(record, options)) usable.add(record.list);
      }
    }
  } catch (error) {
    // A file without an array of parts may be JSON Lines, where a bad line spoils only itself.
    if ((error as PartlineError).code === 'FEED_BROKEN' && usable.size === 0) return undefined;
    throw error;
  }
  if (usable.size > 1) {
    const names = [...usable].slice(0, 5).map((list) => JSON.stringify(scanner.lists[list]));
    const message = `The arrays ${names.join(' and ')} could each hold the parts; save one as a file of its own.`;
    throw new PartlineError('FEED_AMBIGUOUS', message, { file: file.name });
  }
  const isEmptyFeed = sampled.length === 0 && /^\s*\{\s*"[^"]*"\s*:\s*\[\s*\]\s*\}\s*$/.test(file.head);
  return [...usable][0] ?? (scanner.lists.length === 1 && (holdsObjects || isEmptyFeed) ? 0 : undefined);
}

async function* recordTexts(file: TextFile, scanner: RecordScanner, list?: number): AsyncGenerator<RecordTexts> {
  for await (const { records, fraction } of scan(file, scanner)) {
    const wanted = records.filter((record) => list === undefined || record.list === list);
    yield {
      // On one line, a rejected record can be written to a file of JSON Lines.
      texts: wanted.map(({ text }) => text.replace(/[\r\n]\s*/g, ' ')),
      lines: wanted.map(({ line }) => line),
      fraction,
      isUnterminated: false,
    };
  }
}

async function* scan(
  file: TextFile,
  scanner: RecordScanner,
): AsyncGenerator<{ records: ScannedRecord[]; fraction: number }> {
  for await (const { text, fraction } of file.chunks()) {
    scanner.write(text);
    yield { records: scanner.records.splice(0), fraction };
  }
  scanner.end();
}
