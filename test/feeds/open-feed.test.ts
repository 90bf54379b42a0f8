import { execFileSync } from 'node:child_process';
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { openFeed } from '../../src/feeds/open-feed.ts';
import { temporaryFilesOf } from '../support/files.ts';
import { fileOf, readFeed } from './read-feed.ts';
import { savedWorkbook } from './workbooks.ts';

let folder: string;

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'partline-test-'));
  vi.stubEnv('TMPDIR', folder);
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(folder, { recursive: true });
});

test('the digest follows content and options, not names', async () => {
  const digest = async (...given: Parameters<typeof readFeed>) => (await readFeed(...given)).feed.digest;
  await writeFile(join(folder, 'a.csv'), 'sku\nA\n');
  const plain = await digest('sku\nA\n');
  expect(await digest({ files: [join(folder, 'a.csv')] }, { chainOrder: 'oldest-first', map: {} })).toBe(plain);
  expect(await digest('sku\nB\n')).not.toBe(plain);
  expect(await digest('sku\nA\n', { chainOrder: 'newest-first' })).not.toBe(plain);
});

test('several files are one feed, and their copies go when it is closed', async () => {
  const feed = await openFeed({ files: [fileOf('sku\nA\nBBBBB\n', 'a'), fileOf('{"sku":"C"}\n', 'b')] }, {});
  const seen = [];
  for await (const { rows, fraction } of feed.read()) for (const row of rows) seen.push([row.file, row.sku, fraction]);
  expect(seen.join(' ')).toBe('a,A,0.5 a,BBBBB,0.5 b,C,1');
  const copies = async () => (process.platform === 'linux' ? temporaryFilesOf(process.pid, folder) : readdir(folder));
  expect(await copies()).toHaveLength(2);
  await feed.close();
  expect(await copies()).toEqual([]);
});

test.skipIf(process.platform === 'win32')('a named pipe is read like a file', async () => {
  const pipe = join(folder, 'pipe');
  execFileSync('mkfifo', [pipe]);
  const [{ skus }] = await Promise.all([readFeed({ files: [pipe] }), writeFile(pipe, 'sku\nA\n')]);
  expect(skus).toEqual(['A']);
});

test.each([
  ['missing.csv', /no such file/],
  ['.', /directory/],
])('the path %s gets one sentence', async (name, message) => {
  const opening = readFeed({ files: [join(folder, name)] });
  await expect(opening).rejects.toMatchObject({ code: 'FILE_UNREADABLE', message: expect.stringMatching(message) });
});

test.each([
  [/empty/, ''],
  [/empty/, '\ufeff \n'],
  [/gzip twice/, gzipSync(gzipSync('sku\nA\n'))],
  [/binary/, Buffer.from(Array.from({ length: 256 }, (_, byte) => byte))],
  [/XML/, '<?xml version="1.0"?><a/>'],
  [/"colour", "size"/, 'colour;size\nred;4\n'],
  [/"colour"/, '{"colour":"red"}\n'],
  [/holds no record/, '{"sku": A}\n'],
])('an unusable file is named as %s, and leaves no copy', async (message, content) => {
  const expected = { code: 'FEED_UNUSABLE', file: 'feed', message: expect.stringMatching(message) };
  await expect(readFeed(content)).rejects.toMatchObject(expected);
  expect(await readdir(folder)).toEqual([]);
});

test('a signal cancels opening', async () => {
  const opening = openFeed({ files: [fileOf('sku\nA\n')] }, { signal: AbortSignal.abort() });
  await expect(opening).rejects.toMatchObject({ code: 'ABORTED' });
});

test('the digest is the one that existing stores know a feed by', async () => {
  const options = { map: { sku: 'Ref' }, prefix: 'X-', decimal: 'comma', encoding: 'UTF-8' } as const;
  const plain = await readFeed('Ref,price\nA,1\n', options);
  expect(plain.feed.digest).toBe('9bdb28559fd5ecbb1727b4072e764f7f295e2844d8b190111138b77fe2372a56');
  const rejects = await readFeed('partline_line,partline_cause,partline_feed,sku\n2,x,source=a&prefix=X-,A\n', {
    format: 'csv',
  });
  expect(rejects.feed.digest).toBe('9b13c8b7b9c733a6fc9465e1d3bb045de017ebf588c98f3cd0e97e57b0eb3f43');
});

test('the digest of the content follows the bytes and the sheet, and no other option', async () => {
  const digest = async (...given: Parameters<typeof readFeed>) => (await readFeed(...given)).feed.contentDigest;
  const plain = await digest('sku\nA\n');
  expect(await digest(gzipSync('sku\nA\n'), { prefix: 'X-', decimal: 'comma' })).toBe(plain);
  expect(await digest('sku\nB\n')).not.toBe(plain);
  const workbook = await savedWorkbook({ One: [['sku'], ['A']], Two: [['sku'], ['B']] });
  expect(await digest(workbook, { sheet: 'One' })).not.toBe(await digest(workbook, { sheet: 'Two' }));
});
