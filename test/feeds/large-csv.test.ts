// A large file is parsed on another thread.
import { expect, test } from 'vitest';
import { readFeed } from './read-feed.ts';

const ROWS = 7000;
const PADDING = 'x'.repeat(500);
const FILLER = Array.from({ length: ROWS }, (_, n) => `P${n},${PADDING}\n`).join('');

test.each([
  ['ordinary rows', 'A, "Pump, ""big"""\r\n\r\nB,"Two\nlines 🔧"\rC,12" pipe\nD\nE,x,y\nF,a\0b\n'],
  ['a quote that is never closed', 'A,Pump\nB,"Valve\nC,Hose\n'],
  ['a last row that is cut short', 'A,Pump\nB'],
])('%s read after megabytes of others as they do alone', async (_, tail) => {
  async function outcome(before: string, linesBefore: number) {
    const { rows, rejected, error } = await readFeed(`sku,name\n${before}${tail}`);
    const own = [...rows.slice(linesBefore), ...rejected];
    return {
      rows: error ? [] : own.map(({ sku, line, fields, cause }) => [sku, line - linesBefore, fields, cause]),
      error: error && [error.name, error.code, error.line - linesBefore],
    };
  }
  const alone = await outcome('P0,Part\n', 1);
  expect(alone.error ?? alone.rows[0]).toBeDefined();
  expect(await outcome(FILLER, ROWS)).toEqual(alone);
});
