import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { savedWorkbook } from './workbooks.ts';

const HEADERS = ['Part No', 'Name', 'Price', 'Warehouse', 'Qty', 'Superseded By', 'Colour'];
const ROWS = [
  ['0042', 'Kühler, groß', 1234.5, 'Köln', 4, '0043', 'grün'],
  ['0043', '12" pipe; für Öl', 0.125, 'Köln', 1200, '', ''],
  ['M8/20', 'Schraube\nverzinkt', 3, 'Berlin', 2.5, '', 'weiß'],
];

function table(separator, { end = '\n', number = String as (value: number) => string, above = '' } = {}) {
  const cell = (value) => {
    const text = typeof value === 'number' ? number(value) : value;
    return /["\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return above + [HEADERS, ...ROWS].map((cells) => cells.map(cell).join(separator) + end).join('');
}

const records = ROWS.map((cells) => Object.fromEntries(cells.map((cell, at) => [HEADERS[at], cell])));
const jsonLines = records.map((record) => `${JSON.stringify(record)}\n`).join('');
const workbook = await savedWorkbook({ Parts: [HEADERS, ...ROWS] });

/** One small feed, as different programs and people save it. */
export const SAVED_WAYS: Record<string, string | Buffer> = {
  commas: table(','),
  semicolons: table(';'),
  tabs: table('\t'),
  bars: table('|'),
  'a declared separator': table(';', { above: 'sep=;\n' }),
  CRLF: table(',', { end: '\r\n' }),
  CR: table(',', { end: '\r' }),
  'a byte order mark': `\ufeff${table(',')}`,
  'UTF-16': iconv.encode(table('\t'), 'utf-16le', { addBOM: true }),
  'UTF-16, big-endian': iconv.encode(table(','), 'utf-16be'),
  'Windows-1252': iconv.encode(table(';'), 'windows-1252'),
  titles: table(';', { above: 'Price list;;;;;;\n# by night\n\n' }),
  'empty rows': table(';', { end: '\n;;;;;;\n\n' }),
  'decimal commas': table(';', { number: (value) => value.toLocaleString('de') }),
  'thousands separators': table(',', { number: (value) => value.toLocaleString('en') }),
  gzip: gzipSync(table(',')),
  Excel: workbook,
  'Excel with a cover, titles and gaps': await savedWorkbook({
    Cover: [['Welcome']],
    Parts: [['Price list'], [], HEADERS, ...ROWS.flatMap((cells) => [cells, []])],
  }),
  'Excel in gzip': gzipSync(workbook),
  'JSON Lines': jsonLines,
  'JSON Lines in gzip': gzipSync(jsonLines),
  'a JSON array': JSON.stringify(records),
  'a wrapped JSON array': JSON.stringify({ products: records }, null, 2),
};
