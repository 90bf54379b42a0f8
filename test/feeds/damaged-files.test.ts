// Thousands of damaged files are read.
// @module-tag slow
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { PartlineError } from '../../src/model/errors.ts';
import { article, bmecat, details, followup, price, prices } from './bmecat-files.ts';
import { readFeed } from './read-feed.ts';
import { htmlWorkbook, savedWorkbook, writtenWorkbook, xmlWorkbook } from './workbooks.ts';

const HEADERS = ['sku', 'name', 'price', 'successor'];
const PARTS = [
  ['A1', 'Kühler; groß', '1.5', 'B2'],
  ['B2', 'Öl', '20', 'C3'],
  ['C3', '12" Rohr für Öl', '3.25', 'D4'],
  ['D4', 'Tür', '4', 'E5'],
];
const TRUE_ROWS = PARTS.map((cells) => cells.join('|'));

const quoted = (cell) => (/[;"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
const LINES = PARTS.map((cells) => cells.map(quoted).join(';'));
const OBJECTS = PARTS.map((cells) => JSON.stringify(Object.fromEntries(cells.map((cell, at) => [HEADERS[at], cell]))));
const ARTICLES = PARTS.map(([sku, name, amount, next]) =>
  article(sku, details(name) + prices(price(amount)) + followup(next)),
);
const TABLE = `${[HEADERS.join(';'), ...LINES].join('\n')}\n`;

const SHEETS = { Parts: [HEADERS, ...PARTS] };
const XML = xmlWorkbook(SHEETS);

const TEXTS = {
  CSV: { text: TABLE, records: LINES },
  'JSON Lines': { text: `${OBJECTS.join('\n')}\n`, records: OBJECTS },
  'a JSON array': { text: `[${OBJECTS.join(',\n')}]`, records: OBJECTS },
  'a wrapped JSON array': { text: `{"parts":[${OBJECTS.join(',\n')}]}`, records: OBJECTS },
  BMEcat: { text: bmecat(ARTICLES), records: ARTICLES },
  'XML Spreadsheet 2003': { text: XML, records: XML.match(/<Row>.*?<\/Row>/g).slice(1) },
};
const WITH_CHECKSUMS = { gzip: gzipSync(TABLE), Excel: savedWorkbook(SHEETS) };

const place = fc.noBias(fc.nat(100_000));
const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('"\n\r\0,;{}[]\\<>&9-')));
const kind = fc.constantFrom('cut', 'change', 'change', 'double', 'remove');
const damages = fc.array(fc.record({ kind, place, byte }), { minLength: 1, maxLength: 3 });

function damaged(bytes, { kind, place, byte }) {
  const at = place % (bytes.length || 1);
  const [before, after] = [bytes.subarray(0, at), bytes.subarray(at)];
  if (kind === 'cut') return before;
  if (kind === 'change') return Buffer.concat([before, Buffer.of(byte), after.subarray(1)]);
  return Buffer.concat(kind === 'double' ? [before, after.subarray(0, byte), after] : [before, after.subarray(byte)]);
}

/** `undefined` where the file ends in a coded error. Any other error fails the test. */
async function rowsOf(bytes: Uint8Array): Promise<string[] | undefined> {
  const { rows, error } = await readFeed(Buffer.from(bytes)).catch((thrown) => ({ rows: [], error: thrown }));
  if (error instanceof PartlineError) return undefined;
  if (error !== undefined) throw error;
  return rows.map(({ sku, fields, links }) => [sku, fields.name, fields.price, links[0]?.new].join('|'));
}

function check(property, numRuns = 100) {
  return fc.assert(property, { seed: 5, numRuns });
}

test.each(Object.entries(WITH_CHECKSUMS))('%s, damaged anywhere, gives the true rows or an error', async (_, sound) => {
  expect(await rowsOf(sound)).toEqual(TRUE_ROWS);
  await check(
    fc.asyncProperty(damages, async (changes) => {
      expect([TRUE_ROWS, undefined]).toContainEqual(await rowsOf(changes.reduce(damaged, sound)));
    }),
  );
});

// Text has no checksum, so a letter that becomes another cannot be seen. Only the damage below can.
describe.each(Object.entries(TEXTS))('%s', (format, { text, records }) => {
  const sound = Buffer.from(text);
  const offsetIn = (record: number, place: number) =>
    sound.indexOf(records[record]) + (place % Buffer.byteLength(records[record]));
  const record = fc.nat(PARTS.length - 1);

  test('is read whole while it is sound', async () => {
    expect(await rowsOf(sound)).toEqual(TRUE_ROWS);
  });

  test('cut inside a record, it gives an error', () =>
    check(
      fc.asyncProperty(record, place, async (record, place) => {
        const kept = sound.subarray(0, offsetIn(record, place));
        const rest = kept.subarray(offsetIn(record, 0)).toString();
        // A cut in the last cell of a table leaves a whole row, and cannot be seen.
        fc.pre(rest !== '' && !(format === 'CSV' && rest.length > records[record].lastIndexOf(';')));
        expect(await rowsOf(kept)).toBeUndefined();
      }),
    ));

  test('with NUL or a byte that is not UTF-8 in a record, it gives the other rows or an error', () =>
    check(
      fc.asyncProperty(record, place, fc.constantFrom(0, 0xff), async (record, place, byte) => {
        const rows = await rowsOf(damaged(sound, { kind: 'change', place: offsetIn(record, place), byte }));
        expect([TRUE_ROWS.toSpliced(record, 1), undefined]).toContainEqual(rows);
      }),
    ));

  test('with any byte of a record changed, it gives every other row unchanged or an error', () =>
    check(
      fc.asyncProperty(record, place, byte, async (record, place, byte) => {
        const rows = await rowsOf(damaged(sound, { kind: 'change', place: offsetIn(record, place), byte }));
        if (rows) expect(rows).toEqual(expect.arrayContaining(TRUE_ROWS.toSpliced(record, 1)));
      }),
    ));

  test('damaged in any way, it fails only with a coded error', () =>
    check(fc.asyncProperty(damages, async (changes) => void (await rowsOf(changes.reduce(damaged, sound))))));
});

// Each reading of a binary workbook starts a process, so these have few runs.
test('.xlsb, damaged anywhere, gives the true rows or an error', async () => {
  const sound = writtenWorkbook('xlsb', SHEETS);
  expect(await rowsOf(sound)).toEqual(TRUE_ROWS);
  const property = fc.asyncProperty(damages, async (changes) => {
    expect([TRUE_ROWS, undefined]).toContainEqual(await rowsOf(changes.reduce(damaged, sound)));
  });
  await check(property, 20);
});

const TWO_SHEETS = { One: [HEADERS, ...PARTS.slice(0, 2)], Two: [HEADERS, ...PARTS.slice(2)] };

describe.each([
  ['.xls', writtenWorkbook('biff8', TWO_SHEETS), 10],
  ['HTML', Buffer.from(htmlWorkbook(TWO_SHEETS)), 100],
])('%s', (_, sound, runs) => {
  test('is read whole while it is sound', async () => {
    expect(await rowsOf(sound)).toEqual(TRUE_ROWS);
  });

  test('cut anywhere, it gives the true rows or an error', () =>
    check(
      fc.asyncProperty(place, async (place) => {
        expect([TRUE_ROWS, undefined]).toContainEqual(await rowsOf(damaged(sound, { kind: 'cut', place })));
      }),
      runs,
    ));

  test('damaged in any way, it fails only with a coded error', () =>
    check(
      fc.asyncProperty(damages, async (changes) => void (await rowsOf(changes.reduce(damaged, sound)))),
      runs,
    ));
});

test('UTF-16, damaged in any way, fails only with a coded error', () => {
  const sound = Buffer.from(`\ufeff${TABLE}`, 'utf16le');
  return check(fc.asyncProperty(damages, async (changes) => void (await rowsOf(changes.reduce(damaged, sound)))));
});

test('a sound archive of damaged XML fails only with a coded error', async () => {
  const parts = unzipSync(WITH_CHECKSUMS.Excel);
  const names = Object.keys(parts).filter((name) => /^xl\/(?!theme).*\.(xml|rels)$/.test(name));
  const property = fc.asyncProperty(fc.constantFrom(...names), damages, async (name, changes) => {
    await rowsOf(zipSync({ ...parts, [name]: changes.reduce(damaged, parts[name]) }));
  });
  await fc.assert(property, { seed: 5, numRuns: 200 });
});
