import { posix } from 'node:path';
import { PartlineError } from '../../model/errors.ts';
import type { Archive } from './archive.ts';
import { sharedStringParser } from './cell-parsers.ts';
import { type NumberFormat, numberFormat } from './number-format.ts';
import { readPart } from './xml-part.ts';

export interface Sheet {
  name: string;
  part: string;
  isVisible: boolean;
}

/** All that is held in memory while a sheet is read. */
export interface Workbook {
  archive: Archive;
  sheets: Sheet[];
  strings: string[];
  /** By a cell's style. */
  formats: NumberFormat[];
}

const MAIN_PART = 'xl/workbook.xml';
const MOST_HELD_BYTES = 300e6;
const MOST_SHEETS = 1000;

export async function openWorkbook(archive: Archive): Promise<Workbook> {
  const { file } = archive;
  if (archive.sizeOf(MAIN_PART) === undefined) {
    const message = 'The file is a zip archive, but no .xlsx workbook; unpack it, or save it as .xlsx or CSV.';
    throw new PartlineError('FEED_UNUSABLE', message, { file });
  }
  let heldBytes = 0;
  const hold: typeof readPart = (_, part, handler) => {
    heldBytes += archive.sizeOf(part) ?? 0;
    if (heldBytes <= MOST_HELD_BYTES) return readPart(archive, part, handler);
    const message = `The workbook has more than ${MOST_HELD_BYTES / 1e6} MB of shared text and styles; save the sheet as CSV.`;
    throw new PartlineError('LIMIT_EXCEEDED', message, { file });
  };

  // A part is found by its id, or by its kind.
  const parts = new Map<string | undefined, string>();
  await hold(archive, 'xl/_rels/workbook.xml.rels', {
    open({ attributes: { Id, Type, Target } }): void {
      if (!Type || !Target) return;
      const part = posix.resolve('/xl', Target).slice(1);
      parts.set(Id, part).set(`/${posix.basename(Type)}`, part);
    },
  });

  const sheets: Sheet[] = [];
  let is1904 = false;
  await hold(archive, MAIN_PART, {
    open({ name, attributes }): void {
      if (name === 'workbookPr') is1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
      if (name !== 'sheet') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      const isVisible = (attributes.state ?? 'visible') === 'visible';
      if (sheets.push({ name: attributes.name ?? '', part: parts.get(id) ?? '', isVisible }) <= MOST_SHEETS) return;
      const message = `The workbook has more than ${MOST_SHEETS} sheets; save the sheet as CSV.`;
      throw new PartlineError('LIMIT_EXCEEDED', message, { file });
    },
  });

  const strings: string[] = [];
  const stringsPart = parts.get('/sharedStrings');
  if (stringsPart && archive.sizeOf(stringsPart)) {
    await hold(
      archive,
      stringsPart,
      sharedStringParser((text) => strings.push(text)),
    );
  }

  // exceljs drops the backslashes of a format, which makes a date of `0\ \m\m`.
  const codes = new Map<number, string>();
  const formatIds: number[] = [];
  const stylesPart = parts.get('/styles');
  let section = '';
  if (stylesPart) {
    await hold(archive, stylesPart, {
      open({ name, attributes: { numFmtId = 0, formatCode = '' } }): void {
        if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
        if (name === 'numFmt' && section === 'numFmts') codes.set(Number(numFmtId), formatCode);
        if (name === 'xf' && section === 'cellXfs') formatIds.push(Number(numFmtId));
      },
    });
  }
  const formats = new Map([...new Set(formatIds)].map((id) => [id, numberFormat(codes.get(id) ?? id, is1904)]));
  return { archive, sheets, strings, formats: formatIds.map((id) => formats.get(id) as NumberFormat) };
}
