import { posix } from 'node:path';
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

export function zipOf(parts: Record<string, string>) {
  const entries = Object.entries(parts).map(([name, text]) => [name, strToU8(text)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: '2020-01-02' }));
}
