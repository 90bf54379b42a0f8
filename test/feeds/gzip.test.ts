import { constants, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { full, importFeeds } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';
import { fileOf, readFeed } from './read-feed.ts';

const cutAfter = (text) => gzipSync(text, { finishFlush: constants.Z_SYNC_FLUSH });

test('a feed is the same feed, packed or not, and in several members', async () => {
  const packed = await readFeed(Buffer.concat([gzipSync('sku\nA\n'), gzipSync('B\n')]));
  expect(packed.skus).toEqual(['A', 'B']);
  expect(packed.feed.digest).toBe((await readFeed('sku\nA\nB\n')).feed.digest);
});

test.each(['sku,name\r\nA,Pump\r\nB,Water pu', '\n{"sku":"A"}\n{"sku":"B', '[\n{"sku":"A"},\n{"sku":"B'])(
  'a cut after %j is refused before any row',
  async (text) => {
    await expect(readFeed(cutAfter(text))).rejects.toMatchObject({
      code: 'FEED_BROKEN',
      message: expect.stringMatching(/breaks off/),
    });
  },
);

test('a wrong checksum, or a cut in the header, is refused before any row', async () => {
  const damaged = gzipSync('sku\nA\n');
  damaged[damaged.length - 8] ^= 1;
  for (const bytes of [damaged, cutAfter('sk')]) {
    await expect(readFeed(bytes)).rejects.toMatchObject({ code: 'FEED_BROKEN' });
  }
});

test('a file that unpacks out of all proportion is refused', async () => {
  const bomb = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(10e6, '\n'))));
  await expect(readFeed(bomb)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});

test("an XML declaration's encoding counts", async () => {
  const article = '<ARTICLE><SUPPLIER_AID>\xa4\xbd</SUPPLIER_AID></ARTICLE>';
  const xml = `<?xml version="1.0" encoding="ISO-8859-15"?><BMECAT><T_NEW_CATALOG>${article}</T_NEW_CATALOG></BMECAT>`;
  expect((await readFeed(gzipSync(Buffer.from(xml, 'latin1')))).skus).toEqual(['€œ']);
});

forEachStore((store) => {
  test('a full feed that is cut between two rows drops nothing', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, [{ sku: 'A' }, { sku: 'B' }])]);
    const importing = catalog.import(fileOf(cutAfter('sku\nA\n')), { source: 'acme', full: true, force: true });
    await expect(importing).rejects.toMatchObject({ code: 'FEED_BROKEN' });
    expect((await catalog.resolve('B')).product?.status).toBe('active');
  });
});
