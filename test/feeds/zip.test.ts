import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fileOf, readFeed } from './read-feed.ts';
import { savedWorkbook, zipOf } from './workbooks.ts';

const LIST = 'sku,name\nA1,Pump\n';
const read = (bytes: Uint8Array) => readFeed({ files: [fileOf(Buffer.from(bytes), 'feed.zip')] });

test('a feed in a zip archive is the same feed, whatever accompanies it', async () => {
  const others = {
    'Terms.PDF': '%PDF-',
    'images/a1.jpg': 'x',
    '__MACOSX/._List.csv': 'x',
    'README.txt': 'sku\nB1\n',
    'letter.txt': 'Dear customer,\nhere is our new list, valid from today.\n',
  };
  const { feed, skus } = await read(zipOf({ 'March/List.csv': LIST, ...others }));
  expect([skus, feed.files[0].file]).toEqual([['A1'], 'feed.zip/March/List.csv']);
  expect(feed.digest).toBe((await readFeed(LIST)).feed.digest);
});

test('several files in it are one feed', async () => {
  const files = {
    'b.xlsx': savedWorkbook({ Parts: [['sku'], ['B1']] }),
    'a.csv': LIST,
    'c.txt': 'sku\tname\nC1\tA big hose\n',
  };
  const bytes = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
  expect((await read(zipSync(Object.fromEntries(bytes)))).skus).toEqual(['A1', 'B1', 'C1']);
});

test.for(['name, sku\nBig water pump, A1\n', 'sku\n0 986 452 041\n0 986 452 042\n'])(
  '%j is no letter',
  async (text) => {
    expect((await read(zipOf({ 'a.csv': LIST, 'b.txt': text }))).feed.files).toHaveLength(2);
  },
);

test.for([
  ['FEED_BROKEN', /zip archive is damaged/, zipOf({ 'a.csv': LIST }).subarray(0, -30)],
  ['FEED_UNUSABLE', /no feed in it/, zipOf({ 'a.pdf': '%PDF-' })],
  ['FEED_UNUSABLE', /two files of one name/, zipOf({ 'a.csv': LIST, 'A.csv': LIST })],
  ['FEED_UNUSABLE', /b\.zip.*unpack it/, zipSync({ 'a.csv': Buffer.from(LIST), 'b.zip': zipOf({ 'b.csv': LIST }) })],
  [
    'LIMIT_EXCEEDED',
    /more than 100/,
    zipOf(Object.fromEntries(Array.from({ length: 101 }, (_, n) => [`${n}.csv`, LIST]))),
  ],
] as const)('%s: %s', async ([code, message, bytes]) => {
  await expect(read(bytes)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test('an archive that would unpack to too much is refused unread', async () => {
  const bytes = zipOf({ 'a.csv': LIST });
  bytes.writeUInt32LE(2e9, bytes.indexOf('PK\x01\x02') + 24);
  await expect(read(bytes)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});
