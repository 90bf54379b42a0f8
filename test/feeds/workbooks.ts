import { posix } from 'node:path';
import * as sheetJs from '@e965/xlsx';
import { strToU8, zipSync } from 'fflate';

export const textCell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
export const rowOf = (...cells) => `<row>${cells.join('')}</row>`;

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('\r', '_x000D_');
const relationship = (id, kind, target) => `<Relationship Id="${id}" Type="types/${kind}" Target="${target}"/>`;
const relationships = (...members) => `<Relationships>${members.join('')}</Relationships>`;

/** A workbook laid out as Excel saves it, with addresses and shared strings: sheets by name, each a list of rows. */
export function savedWorkbook(sheets: Record<string, unknown[][]>, { hidden = '', main = 'xl/workbook.xml' } = {}) {
  const strings: string[] = [];
  const cell = (value, address) => {
    if (value === null || value === undefined) return '';
    if (typeof value === 'number') return `<c r="${address}"><v>${value}</v></c>`;
    return `<c r="${address}" t="s"><v>${strings.push(`<si><t>${escaped(value)}</t></si>`) - 1}</v></c>`;
  };
  const row = (values, at) => {
    const cells = values.map((value, column) => cell(value, String.fromCharCode(65 + column) + (at + 1))).join('');
    return cells && `<row r="${at + 1}">${cells}</row>`;
  };
  const names = Object.keys(sheets);
  const listed = names.map(
    (name) => `<sheet name="${name}" r:id="${name}"${name === hidden ? ' state="hidden"' : ''}/>`,
  );
  const { dir, base } = posix.parse(main);
  const sheetParts = names.map((name) => [
    posix.join(dir, `worksheets/${name}.xml`),
    `<worksheet><sheetData>${sheets[name].map(row).join('')}</sheetData></worksheet>`,
  ]);
  return zipOf({
    '_rels/.rels': relationships(relationship('main', 'officeDocument', main)),
    [main]: `<workbook><sheets>${listed.join('')}</sheets></workbook>`,
    [posix.join(dir, `_rels/${base}.rels`)]: relationships(
      ...names.map((name) => relationship(name, 'worksheet', `worksheets/${name}.xml`)),
      relationship('strings', 'sharedStrings', 'sharedStrings.xml'),
    ),
    ...Object.fromEntries(sheetParts),
    [posix.join(dir, 'sharedStrings.xml')]: `<sst>${strings.join('')}</sst>`,
  });
}

/** A workbook from its XML, the sheet first and cells without addresses. The style n has the nth format. */
export function rawWorkbook(rows: string, { strings = '', formats = [] as string[], properties = '' } = {}) {
  const link = (kind) => relationship(kind, kind, `/xl/${kind}.xml`);
  const codes = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`).join('');
  const styles = formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`).join('');
  return zipOf({
    'xl/worksheet.xml': `<x:worksheet xmlns:x="main"><x:sheetData>${rows}</x:sheetData></x:worksheet>`,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${codes}</numFmts><cellXfs><xf/>${styles}</cellXfs></styleSheet>`,
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets><sheet name="Parts" r:id="worksheet"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(...['worksheet', 'sharedStrings', 'styles'].map(link)),
  });
}

/** A cell is text, a number, or a number with its format. */
export function writtenWorkbook(bookType, sheets, { hidden = '', date1904 = false, merges = [] } = {}): Buffer {
  const book = sheetJs.utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    const cells = rows.map((row) =>
      row.map((cell) => (Array.isArray(cell) ? { t: 'n', v: cell[0], z: cell[1] } : cell)),
    );
    sheetJs.utils.book_append_sheet(book, { ...sheetJs.utils.aoa_to_sheet(cells), '!merges': merges }, name);
  }
  const Sheets = book.SheetNames.map((name) => ({ name, Hidden: Number(name === hidden) }));
  return sheetJs.write(
    { ...book, Workbook: { Sheets, WBProps: { date1904 } } },
    { bookType, type: 'buffer', bookSST: bookType !== 'biff5' },
  );
}

export function xmlWorkbook(sheets, { hidden = '' } = {}): string {
  const styles: string[] = [];
  const cell = (given) => {
    const [value, format] = [given].flat();
    if (value === null) return '<Cell/>';
    if (typeof value === 'string') return `<Cell><Data ss:Type="String">${escaped(value)}</Data></Cell>`;
    styles.push(`<Style ss:ID="s${styles.length}"><NumberFormat ss:Format="${format ?? 'General'}"/></Style>`);
    return `<Cell ss:StyleID="s${styles.length - 1}"><Data ss:Type="Number">${value}</Data></Cell>`;
  };
  const worksheets = Object.entries(sheets).map(([name, rows]) => {
    const table = rows.map((row) => `<Row>${row.map(cell).join('')}</Row>\n`).join('');
    const options = name === hidden ? '<WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions>' : '';
    return `<Worksheet ss:Name="${name}"><Table>${table}</Table>${options}</Worksheet>`;
  });
  return rawXmlWorkbook(`<Styles>${styles.join('')}</Styles>${worksheets.join('')}`);
}

export function rawXmlWorkbook(content: string): string {
  const namespace = '"urn:schemas-microsoft-com:office:spreadsheet"';
  return `<?xml version="1.0"?>\n<?mso-application progid="Excel.Sheet"?>\n<Workbook xmlns=${namespace} xmlns:ss=${namespace}>${content}</Workbook>`;
}

export function htmlWorkbook(sheets): string {
  const row = (cells) => `<tr>${cells.map((cell) => `<td>${escaped(String(cell ?? ''))}</td>`).join('')}</tr>\n`;
  const tables = Object.values(sheets).map((rows) => `<table>${rows.map(row).join('')}</table>`);
  return `<html><body>${tables.join('')}</body></html>`;
}

export function zipOf(parts: Record<string, string>) {
  const entries = Object.entries(parts).map(([name, text]) => [name, strToU8(text)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: '2020-01-02' }));
}
