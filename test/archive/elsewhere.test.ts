// An archive in another store.
import { expect, onTestFinished, test, vi } from 'vitest';
import { openCatalog } from '../../src/index.ts';
import { delta, importFeed, importFeeds } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { closedPort } from './closed-port.ts';
import { CUTOFF, DUE, listed, PARTS, withArchivedParts } from './parts.ts';

const OLD = { state: 'archived', current: ['NEW'], product: { name: 'Pump', attributes: { colour: 'red' } } };
const UNAVAILABLE = { code: 'ARCHIVE_UNAVAILABLE' };
const SECRET = /(?:AccountKey=|:\/\/[^:/@]*:)([^;@]+)/;

async function open(url: string, archive?: string) {
  const catalog = await openCatalog(url, { archive });
  onTestFinished(() => catalog.close());
  return catalog;
}

forEachStore((store) => {
  test('the other store is remembered, but never its credential', async () => {
    const [url, to] = [await store.url(), await store.url()];
    await withArchivedParts(await open(url), to);
    const raw = await store.openRaw(url);
    expect(await raw.getCopies(['old', 'gone'])).toEqual([]);

    const secret = SECRET.exec(to)?.[1];
    const later = await open(url);
    if (secret) {
      expect(JSON.stringify(await raw.listRecords('catalog'))).not.toContain(secret);
      const message = expect.stringContaining('PARTLINE_ARCHIVE');
      await expect(later.resolve('OLD')).rejects.toMatchObject({ ...UNAVAILABLE, message });
    } else {
      expect(await later.resolve('OLD')).toMatchObject(OLD);
    }
    expect(await (await open(url, to)).resolve('OLD')).toMatchObject(OLD);
    vi.stubEnv('PARTLINE_ARCHIVE', to);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await (await open(url)).restore('OLD')).toMatchObject({ restored: ['OLD'] });
  });

  test('two catalogs share one archive store, and each finds its own product', async () => {
    const to = await store.url();
    const first = await withArchivedParts(await open(':memory:'), to);
    const other = delta(1, [{ sku: 'OLD', name: 'Gasket', status: 'discontinued' }]);
    const second = await importFeeds(await open(':memory:'), [other]);
    await second.archive({ ...CUTOFF, to });

    expect(await first.resolve('OLD')).toMatchObject(OLD);
    expect(await second.resolve('OLD')).toMatchObject({ state: 'archived', product: { name: 'Gasket' } });
  });

  test('a wrong or unreachable archive is an error, never "unknown", and other answers still work', async () => {
    const [url, to, wrong] = [await store.url(), await store.url(), await store.url()];
    const answers = await (await withArchivedParts(await open(url), to)).resolveMany(['FIRST', 'NEW']);
    await withArchivedParts(await open(':memory:'), wrong);

    for (const archive of [wrong, `postgres://partline@127.0.0.1:${await closedPort()}/closed`]) {
      const catalog = await open(url, archive);
      await expect(catalog.resolve('OLD')).rejects.toMatchObject(UNAVAILABLE);
      await expect(catalog.restore('OLD')).rejects.toMatchObject(UNAVAILABLE);
      await expect(catalog.list({ archived: true })).rejects.toMatchObject(UNAVAILABLE);
      await expect(catalog.archive({ olderThan: '1d' })).rejects.toMatchObject(UNAVAILABLE);
      await expect(importFeed(catalog, delta(20, [{ sku: 'OLD', type: 'kit' }]))).rejects.toMatchObject(UNAVAILABLE);
      expect(await catalog.resolveMany(['FIRST', 'NEW'])).toEqual(answers);
    }
    expect(await (await open(url, to)).resolve('OLD')).toMatchObject(OLD);
  });

  test("a copy keeps archived products in the target's own archive", async () => {
    const source = await withArchivedParts(await open(':memory:'), await store.url());
    const target = await store.url();
    await source.copy(target);

    const copy = await open(target);
    expect(await collect(copy.export({ archived: true }))).toEqual(await collect(source.export({ archived: true })));
    expect(await listed(copy, { archived: true })).toEqual(DUE);
    expect(await (await store.openRaw(target)).getCopies(['old', 'gone'])).toHaveLength(2);
    expect(await copy.check()).toMatchObject({ ok: true });
  });

  test('check finds a lost copy, and a lookup does not hide it', async () => {
    const url = await store.url();
    const catalog = await withArchivedParts(await open(url), await store.url());
    // An archive from a backup that is older than the stubs: it has the mark, and no copies.
    const [raw, backup] = [await store.openRaw(url), await store.url()];
    const remembered = await raw.getRecord('catalog', 'archive');
    const restored = await store.openRaw(backup);
    await restored.create();
    const { owner } = JSON.parse(remembered?.text ?? '');
    await restored.putRecord('catalog', { name: `archive${owner}`, revision: 1, text: 'true' });

    expect(await catalog.check()).toMatchObject({ ok: true });
    const damaged = await open(url, backup);
    const damage = ['gone', 'old'].map((sku) => ({ sku, message: 'the archive has lost its copy', repaired: false }));
    expect(await damaged.check({ repair: true })).toMatchObject({ ok: false, damage });
    await expect(damaged.resolve('OLD')).rejects.toMatchObject({ code: 'STORE_DAMAGED' });
  });
});

test('an archive in memory is refused', async () => {
  const catalog = await importFeeds(await open(':memory:'), PARTS);
  await expect(catalog.archive({ ...CUTOFF, to: ':memory:' })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  expect(await listed(catalog, { archived: true })).toEqual([]);
});
