/** Opens any kind of workbook. The library for each kind is loaded on first use. */
import { otherArchive } from '../foreign-formats.ts';
import { isZip, type LocalFile } from '../input/local-file.ts';
import type { TextFile } from '../input/text-file.ts';
import type { Workbook } from './workbook.ts';

/** A file may be tried with several sets of options, of which only the encoding changes its cells. */
const opened = new WeakMap<LocalFile, { encoding: string | undefined; workbook: Promise<Workbook> }>();

export function openBinaryWorkbook(file: LocalFile, encoding: string | undefined): Promise<Workbook> {
  return once(file, encoding, async () =>
    isZip(file) ? openArchive(file) : (await import('./binary-workbook.ts')).openWithSheetJs(file, 'xls', { encoding }),
  );
}

export function openTextWorkbook(file: LocalFile, text: TextFile, markup: 'html' | 'xml'): Promise<Workbook> {
  return once(file, text.encoding, async () =>
    markup === 'html'
      ? (await import('./html-workbook.ts')).openHtml(text)
      : (await import('./xml-workbook.ts')).openXmlWorkbook(text),
  );
}

/** Gives nothing for a file that has not been opened as a workbook, or that could not be. */
export async function openedWorkbook(file: LocalFile): Promise<Workbook | undefined> {
  return opened.get(file)?.workbook.catch(() => undefined);
}

function once(file: LocalFile, encoding: string | undefined, open: () => Promise<Workbook>): Promise<Workbook> {
  const earlier = opened.get(file);
  const workbook = earlier && earlier.encoding === encoding ? earlier.workbook : open();
  opened.set(file, { encoding, workbook });
  return workbook;
}

async function openArchive(file: LocalFile): Promise<Workbook> {
  const archive = await (await import('./zip-archive.ts')).ZipArchive.open(file.name, file.path as string);
  const format = archive.sizeOf('xl/workbook.bin') ? 'xlsb' : archive.sizeOf('META-INF/manifest.xml') && 'ods';
  if (format) return (await import('./binary-workbook.ts')).openWithSheetJs(file, format, { archive });
  const workbook = await (await import('./xlsx-workbook.ts')).openXlsx(archive);
  if (workbook) return workbook;
  throw otherArchive(file.name, archive.parts);
}
