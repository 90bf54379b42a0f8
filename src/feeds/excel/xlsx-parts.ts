import { posix } from 'node:path';
import { type NumberFormat, numberFormat } from './number-format.ts';
import { checkSheetCount, tooLarge } from './workbook.ts';
import { parsePart, shownText, type XmlAttributes, type XmlHandler } from './xml-part.ts';
import type { ZipArchive } from './zip-archive.ts';

interface SheetPart {
  name: string;
  part: string;
  isVisible: boolean;
}

/** All that is held in memory while a sheet is read. */
export interface XlsxParts {
  archive: ZipArchive;
  sheets: SheetPart[];
  strings: string[];
  /** By a cell's style. */
  numberFormats: NumberFormat[];
}

type ReadPart = (part: string | undefined, handler: XmlHandler) => Promise<void>;

const USUAL_MAIN_PART = 'xl/workbook.xml';
const MOST_HELD_BYTES = 300e6;

/** `undefined` where the archive is no workbook. */
export async function readParts(archive: ZipArchive): Promise<XlsxParts | undefined> {
  const { file } = archive;
  let heldBytes = 0;
  const read: ReadPart = async (part, handler) => {
    if (part === undefined) return;
    heldBytes += archive.sizeOf(part) ?? 0;
    if (heldBytes > MOST_HELD_BYTES) throw tooLarge(file, `${MOST_HELD_BYTES / 1e6} MB of shared text and styles`);
    for await (const _ of parsePart(archive, part, handler));
  };

  const topParts = archive.sizeOf('_rels/.rels') ? await relatedParts(read, '') : undefined;
  const mainPart = [topParts?.get('/officeDocument'), USUAL_MAIN_PART].find(
    (part) => part?.endsWith('.xml') && archive.sizeOf(part) !== undefined,
  );
  const listed: XmlAttributes[] = [];
  let isWorkbook = false;
  let is1904 = false;
  await read(mainPart, {
    open(name, attributes): void {
      // Word and PowerPoint files have a main part too.
      isWorkbook ||= name === 'workbook';
      if (name === 'workbookPr') is1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
      if (name === 'sheet') checkSheetCount(listed.push(attributes), file);
    },
  });
  if (mainPart === undefined || !isWorkbook) return undefined;

  const parts = await relatedParts(read, mainPart);
  const sheets = listed.map(({ name = '', state = 'visible', ...others }) => {
    const id = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1];
    return { name, part: parts.get(id) ?? '', isVisible: state === 'visible' };
  });
  const stringsPart = parts.get('/sharedStrings');
  const strings = stringsPart && archive.sizeOf(stringsPart) ? await sharedStrings(read, stringsPart) : [];
  return { archive, sheets, strings, numberFormats: await numberFormats(read, parts.get('/styles'), is1904) };
}

/** The parts that one part refers to, by their id and by their kind (`/styles`). The archive's own source is empty. */
async function relatedParts(read: ReadPart, source: string): Promise<Map<string | undefined, string>> {
  const { dir, base } = posix.parse(source);
  const parts = new Map<string | undefined, string>();
  await read(posix.join(dir, '_rels', `${base}.rels`), {
    open(_, { Id, Type, Target }): void {
      if (!Type || !Target) return;
      const part = posix.resolve('/', dir, Target).slice(1);
      parts.set(Id, part).set(`/${posix.basename(Type)}`, part);
    },
  });
  return parts;
}

async function sharedStrings(read: ReadPart, part: string): Promise<string[]> {
  const strings: string[] = [];
  let joined = '';
  await read(part, {
    close(name, text, ancestors): void {
      joined += shownText(name, text, ancestors);
      if (name !== 'si') return;
      // It is copied, since a slice would keep its whole chunk of XML in memory.
      strings.push(structuredClone(joined));
      joined = '';
    },
  });
  return strings;
}

async function numberFormats(read: ReadPart, part: string | undefined, is1904: boolean): Promise<NumberFormat[]> {
  const codes = new Map<number, string>();
  const ids: number[] = [];
  let section = '';
  await read(part, {
    open(name, { numFmtId = 0, formatCode = '' }): void {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      if (name === 'numFmt' && section === 'numFmts') codes.set(Number(numFmtId), formatCode);
      if (name === 'xf' && section === 'cellXfs') ids.push(Number(numFmtId));
    },
  });
  const byId = new Map([...new Set(ids)].map((id) => [id, numberFormat(codes.get(id) ?? id, is1904)]));
  return ids.map((id) => byId.get(id) as NumberFormat);
}
