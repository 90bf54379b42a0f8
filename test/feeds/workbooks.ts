import ExcelJS from 'exceljs';
import { strToU8, zipSync } from 'fflate';

/** A workbook as exceljs saves it: sheets by name, each a list of rows. */
export async function savedWorkbook(sheets, adjust = (_: ExcelJS.Workbook) => {}) {
  const workbook = new ExcelJS.Workbook();
  for (const [name, rows] of Object.entries(sheets)) workbook.addWorksheet(name).addRows(rows as unknown[]);
  adjust(workbook);
  return Buffer.from(await workbook.xlsx.writeBuffer());
}

export const textCell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
export const rowOf = (...cells) => `<row>${cells.join('')}</row>`;

/** A workbook from its XML, the sheet first and cells without addresses. The style n has the nth format. */
export function rawWorkbook(rows: string, { strings = '', formats = [] as string[], properties = '' } = {}) {
  const link = (kind) => `<Relationship Id="${kind}" Type="types/${kind}" Target="/xl/${kind}.xml"/>`;
  const codes = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`).join('');
  const styles = formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`).join('');
  return zipOf({
    'xl/worksheet.xml': `<x:worksheet xmlns:x="main"><x:sheetData>${rows}</x:sheetData></x:worksheet>`,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${codes}</numFmts><cellXfs><xf/>${styles}</cellXfs></styleSheet>`,
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets><sheet name="Parts" r:id="worksheet"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${['worksheet', 'sharedStrings', 'styles'].map(link).join('')}</Relationships>`,
  });
}

export function zipOf(parts: Record<string, string>) {
  const entries = Object.entries(parts).map(([name, text]) => [name, strToU8(text)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: '2020-01-02' }));
}
