import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSome } from '../../src/feeds/csv/dialect.ts';
import { parseRecords } from '../../src/feeds/csv/parse-records.ts';

const SEEDED = { seed: 7, numRuns: 3000 };
const LAYOUT = { headers: ['sku', 'name'], delimiter: ',', firstLine: 2 };
const PIECES = ['a', 'ń', '🔧', ',', ',', '\t', '"', '""', ' ', '\u00a0', '\n', '\r\n', '\r'];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 25, size: 'max' }).map((pieces) => pieces.join(''));

async function outcomeOf(pieces) {
  const records = [];
  try {
    const chunks = pieces.map((text) => ({ text, fraction: 1 }));
    for await (const chunk of parseRecords('feed', chunks, LAYOUT))
      records.push(...chunk.records.map((cells, at) => [chunk.lines[at], ...cells]));
    return records;
  } catch ({ message, line }) {
    return { message, line };
  }
}

test('records are those of csv-parse, unless spaces follow a quote', () => {
  fc.assert(
    fc.property(texts, fc.constantFrom(',', '\t'), (text, delimiter) => {
      fc.pre(!/"[ \t\u00a0]/.test(text));
      const theirs = parse(text, {
        delimiter,
        record_delimiter: ['\n', '\r\n', '\r'],
        relax_quotes: true,
        relax_column_count: true,
        skip_empty_lines: true,
        skip_records_with_error: true,
        ltrim: true,
      });
      expect(parseSome(text, delimiter, 100)).toEqual(theirs);
    }),
    SEEDED,
  );
});

test('where a file is cut into chunks changes no record, line or error', async () => {
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      expect(await outcomeOf([...text])).toEqual(await outcomeOf([text]));
    }),
    SEEDED,
  );
});

test('spaces after a quoted cell are dropped, beside a cell that only begins with a quote', async () => {
  expect(await outcomeOf(['"A, 1"  ,"Big" pipe\r\n\r\n  \n"B\r\n2" , "12"" hose" \rC,'])).toEqual([
    [2, 'A, 1', '"Big" pipe'],
    [5, 'B\r\n2', '12" hose'],
    [7, 'C', ''],
  ]);
});
