/** What a person sees of a feed's files before any row is read, to choose sheets and columns by. */
import type { ColumnSample, Preview, SheetSample } from '../model/schemas/index.ts';
import { openedWorkbook } from './excel/open-workbook.ts';
import type { LocalFile } from './input/local-file.ts';
import type { FileReader } from './reader.ts';
import { scopeAmong } from './scopes.ts';

export async function samplesIn(
  given: readonly LocalFile[],
  readers: readonly FileReader[],
): Promise<Pick<Preview, 'files' | 'columns' | 'sheets'>> {
  const files = readers.map((reader) => ({
    ...reader.reading,
    samples: reader.samples?.() ?? [],
    scope: scopeAmong(reader, readers),
  }));
  const firsts = new Map<string, ColumnSample>();
  for (const sample of files.flatMap(({ samples }) => samples)) {
    if (!firsts.has(sample.column)) firsts.set(sample.column, sample);
  }
  return { files, columns: [...firsts.values()], sheets: await sheetsIn(given) };
}

/** The option `sheet` holds for all workbooks of a feed, so the sheets of several cannot be chosen one by one. */
export async function sheetsIn(files: readonly LocalFile[]): Promise<SheetSample[]> {
  const [only, other] = (await Promise.all(files.map(openedWorkbook))).filter((workbook) => workbook !== undefined);
  return only && !other ? (await import('./excel/choose-sheets.ts')).sheetSamples(only) : [];
}
