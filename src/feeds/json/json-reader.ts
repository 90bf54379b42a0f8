import { PartlineError } from '../../model/errors.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import type { TextFile } from '../input/text-file.ts';
import type { FileReader } from '../reader.ts';
import { chooseLists, hasParts, mayGroupParts } from './choose-lists.ts';
import { isObject } from './exact-json.ts';
import { FoundLists, type List } from './find-lists.ts';
import { questionOnValues } from './list-questions.ts';
import { type ListsToRead, recordsOf } from './list-records.ts';
import { openJsonLines, openRecords } from './record-reader.ts';
import { RecordScanner, type ScannedRecord } from './record-scanner.ts';

/** So many records of an array show whether they are groups of parts. */
const SURVEYED_RECORDS = 1000;
const EMPTY_WRAPPER = /^\s*\{\s*"[^"]*"\s*:\s*\[\s*\]\s*\}\s*$/;

/** Lists of records anywhere in one value, objects printed over several lines, or else JSON Lines. */
export async function openJson(file: TextFile, options: ReadingOptions): Promise<FileReader> {
  const open = (lists: ListsToRead): Promise<FileReader> =>
    openRecords(file, 'json', () => recordsOf(file, lists), options);
  const isArray = /^\s*\[/.test(file.head);
  const [first, second] = isArray ? [] : valuesAtTop(file);
  const found = second ? [] : await listsIn(file, options);
  if (found.length <= 1 && isArray) return open([{ path: '', form: 'array' }]);
  if (EMPTY_WRAPPER.test(file.head)) return open([]);

  const { read, leftOut, question } = chooseLists(file.name, found, options);
  const isPrinted = first ? /[\r\n]/.test(first.text) : /^\s*\{[ \t]*[\r\n]/.test(file.head);
  const openObjects = (): Promise<FileReader> => (isPrinted ? open('top') : openJsonLines(file, options));
  const opening = read.every(({ form }) => form === 'single') ? openObjects() : open(read);
  const reader = await opening.catch((error: unknown) => {
    // Another list may be readable, so the question about them comes before any refusal of the proposed one.
    if (!question || !(error instanceof PartlineError)) throw error;
    const message = `${question.text} Choose with \`sheet\`.`;
    throw new PartlineError('FEED_AMBIGUOUS', message, { file: file.name, option: 'sheet', questions: [question] });
  });
  if (leftOut.length > 0)
    reader.reading.sheetsLeftOut = leftOut.map(({ name }) => ({ sheet: name, why: 'not chosen' }));
  // The reader's own questions depend on these answers, and come up when the file is opened again.
  const asked = question ?? questionOnValues(read, options);
  return asked ? { ...reader, questions: [asked] } : reader;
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

/** This takes a pass of its own, since another list may come last. A flat array at the top is left after its start. */
async function listsIn(file: TextFile, options: ReadingOptions): Promise<List[]> {
  const scanner = new RecordScanner(file.name, () => false);
  const found = new FoundLists();
  const flat = new Map<string, List>();
  try {
    for await (const { text } of file.chunks()) {
      scanner.write(text);
      for (const member of scanner.records.splice(0)) {
        const known = flat.get(member.path);
        if (known) known.size++;
        else found.addMember(member);
        const list = found.byPath.get(member.path);
        if (list?.size === SURVEYED_RECORDS && !mayGroupParts(list, found.all(), options)) flat.set(list.path, list);
      }
      if (flat.has('')) return found.all();
    }
    const frame = scanner.end();
    if (isObject(frame)) found.addFrame(frame, options);
  } catch (error) {
    if (!(error instanceof PartlineError && error.code === 'FEED_BROKEN')) throw error;
    // An array's fault is reported when it is read. An object without parts may start JSON Lines, with a bad first line.
    if (found.byPath.has('')) return found.all();
    if (hasParts(found.all(), options)) throw error;
    return [];
  }
  return found.all();
}
