import { utimesSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { openFeed } from '../../src/feeds/open-feed.ts';
import { scratchPath } from '../support/files.ts';
import { collect } from '../support/snapshot.ts';
import { article, bmecat, price, prices } from './bmecat-files.ts';
import { rawWorkbook, rowOf, textCell } from './workbooks.ts';

const CHANGED = { code: 'FEED_BROKEN', message: expect.stringContaining('changed while it was read') };

/** Every version of the file has the same time. */
async function opened(content) {
  const path = scratchPath('feed');
  const overwrite = (bytes) => {
    writeFileSync(path, bytes);
    utimesSync(path, 1000, 1000);
  };
  overwrite(content);
  const feed = await openFeed({ files: [path] });
  onTestFinished(() => feed.close());
  return { feed, overwrite };
}

const csv = (amount) => `sku,price\nA,${amount}\n`;
const sheet = (amount) => rowOf(textCell('sku'), textCell('price')) + rowOf(textCell('A'), textCell(amount));
const workbook = (amount) => zipSync(unzipSync(rawWorkbook(sheet(amount))), { level: 0 });
const FORMATS = {
  CSV: csv,
  gzip: (amount) => gzipSync(csv(amount)),
  'JSON Lines': (amount) => `{"sku":"A","price":${amount}}\n`,
  'wrapped JSON': (amount) => `{"parts":[{"sku":"A","price":${amount}}]}`,
  BMEcat: (amount) => bmecat([article('A', prices(price(amount)))]),
  Excel: workbook,
  'Excel in gzip': (amount) => gzipSync(workbook(amount), { level: 0 }),
};

test.each(Object.keys(FORMATS))('%s, overwritten under the same size and time, breaks off', async (format) => {
  const [before, after] = ['11', '99'].map(FORMATS[format]);
  expect(after).toHaveLength(before.length);
  const { feed, overwrite } = await opened(before);
  overwrite(after);
  await expect(collect(feed.read())).rejects.toMatchObject(CHANGED);
});

const long = `sku\n${'A23\n'.repeat(40_000)}`;

test.each([
  ['grows', `${long}B\n`],
  ['is cut between two blocks', long.slice(0, 65_536)],
  ['is emptied', ''],
])('a file that %s breaks off', async (_, after) => {
  const { feed, overwrite } = await opened(long);
  overwrite(after);
  await expect(collect(feed.read())).rejects.toMatchObject(CHANGED);
});

test('a change that only the survey of a column meets breaks off too', async () => {
  const before = 'sku,price\nA,1\nB,1\nC,1.234';
  const { feed, overwrite } = await opened(before);
  const chunks = feed.read()[Symbol.asyncIterator]();
  await chunks.next();
  overwrite(before.replace('A,1', 'A,9'));
  await expect(collect({ [Symbol.asyncIterator]: () => chunks })).rejects.toMatchObject(CHANGED);
});

test('the same bytes, written again, are no change', async () => {
  const path = scratchPath('feed');
  writeFileSync(path, csv(11));
  const feed = await openFeed({ files: [path] });
  utimesSync(path, 1000, 1000);
  expect(await collect(feed.read())).toMatchObject([{ rows: [{ sku: 'A' }] }]);
});
