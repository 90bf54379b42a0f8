import { expect, test } from 'vitest';
import { readFeed } from './read-feed.ts';
import { rawWorkbook, rowOf, textCell } from './workbooks.ts';

/** Counts the elements that searches and sums over arrays visit, which is where a cost in the square of the columns hides. */
async function comparisonsIn(work: () => Promise<unknown>) {
  const { includes, indexOf, find, findIndex, some, reduce } = Array.prototype;
  let count = 0;
  const byValue = (search) =>
    function (this: unknown[], value, from) {
      count += indexOf.call(this, value, from) + 1 || this.length;
      return search.call(this, value, from);
    };
  const byTest = (search) =>
    function (this: unknown[], isFound) {
      return search.call(this, (...element) => ++count && isFound(...element));
    };
  Object.assign(Array.prototype, {
    includes: byValue(includes),
    indexOf: byValue(indexOf),
    find: byTest(find),
    findIndex: byTest(findIndex),
    some: byTest(some),
    reduce(this: unknown[], ...given) {
      count += this.length;
      return reduce.apply(this, given);
    },
  });
  await work().finally(() => Object.assign(Array.prototype, { includes, indexOf, find, findIndex, some, reduce }));
  return count;
}

const times = <T>(length: number, make: (at: number) => T) => Array.from({ length }, (_, at) => make(at));

function csvOf(headers: string[], cell = '') {
  const rows = times(3, (row) => [`K${row}`, ...headers.map(() => cell), 'Water pump']);
  return [['sku', ...headers, 'name'], ...rows].join('\n');
}

const TABLES: Record<string, (width: number) => Parameters<typeof readFeed>> = {
  'blank headers': (width) => [csvOf(times(width, () => ''))],
  'a far cell in a workbook': (width) => {
    const far = (text: string) => rowOf(textCell(text), '<c/>'.repeat(width), textCell('name'));
    return [rawWorkbook(far('sku') + far('K1') + far('K2') + far('K3'))];
  },
  'a column for each warehouse': (width) => [
    csvOf(
      times(width, (at) => `Stock W${10_000 + at}`),
      '4',
    ),
  ],
  'a column for each price break': (width) => [
    csvOf(
      times(width, (at) => `a.b${at}`),
      '4',
    ),
  ],
  'one header many times': (width) => [csvOf(times(width, () => 'Warehouse'))],
  'an option for each column': (width) => {
    const headers = times(width, (at) => `zq${10_000 + at}`);
    return [csvOf(headers), { ignore: headers }];
  },
};

test.for(Object.keys(TABLES))('reading a table with %s costs its width, not the square of it', async (kind) => {
  const costAt = (width: number) =>
    comparisonsIn(async () => expect((await readFeed(...TABLES[kind](width))).skus).toHaveLength(3));
  expect((await costAt(4000)) / (await costAt(1000))).toBeLessThan(5);
});
