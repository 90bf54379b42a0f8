// `check` rebuilds each item from the kept feeds, and so sees damage that the item's own indexes agree with.
import { expect, test } from 'vitest';
import { ItemWriter } from '../../src/catalog/item-writer.ts';
import { withFacts } from '../../src/model/items/item.ts';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { Mirror } from '../support/mirror.ts';
import { forEachStore } from '../support/stores.ts';
import { exported, parts, priceCounts } from './parts.ts';
import { killAfterItems, openWatched } from './watched-store.ts';

const SOUND = { ok: true, damaged: 0, pending: 0 };
const withoutRanks = (facts) => ({ ...facts, contributions: facts.contributions.map(({ rank, ...rest }) => rest) });
const replacing = (from: string, to: string) => (facts) => JSON.parse(JSON.stringify(facts).replace(from, to));
const without = (source: string) => (facts) => ({
  ...facts,
  contributions: facts.contributions.filter((one) => one.source !== source),
});

forEachStore((store) => {
  /** Acme's price of 10 shows by its rank, and hides bolt's newer 20. Acme's second night has skipped every row. */
  async function ranked() {
    const url = await store.url();
    const list = parts(4, { name: 'Pump', price: 10 });
    const catalog = await importFeeds(await store.open(url), [full(1, list), full(2, list)]);
    await importFeeds(catalog, [full(3, parts(3, { name: 'Pumpe', price: 20 }), 'bolt')]);
    await catalog.setSource('acme', { rank: 5 });
    return { url, catalog };
  }

  /** Writes as the library does, so that the indexes fit the damaged item. */
  async function damage(url: string, key: string, change) {
    const raw = await store.openRaw(url);
    const [model] = await raw.get(['p3']);
    await new ItemWriter(raw).write([key], null, ([item]) => [withFacts(item, change(item.facts, model.facts))]);
    await raw.recover();
  }

  test.for([
    ['a rank that was never written', 'p1', withoutRanks, 'name is "Pumpe", but its feeds say "Pump"'],
    ['a wrong price', 'p3', replacing('"10"', '"11"'), 'price is "11", but its feeds say "10"'],
    [
      'a wrong value that is outranked',
      'p1',
      replacing('Pumpe', 'Hose'),
      'for bolt, name is "Hose", but its feeds say "Pumpe"',
    ],
    ['a lost product', 'p3', without('acme'), 'the product is missing'],
    ['a product of no feed', 'stray', (_, model) => replacing('P3', 'Stray')(model), 'no feed has this product'],
  ] as const)('%s is found and mended', async ([, sku, change, message]) => {
    const { url, catalog } = await ranked();
    const sound = await exported(catalog);
    expect(await catalog.check()).toMatchObject(SOUND);
    await damage(url, sku, change);
    const mirror = new Mirror(10);
    await mirror.expectInStep(catalog);

    expect(await catalog.check()).toMatchObject({ ok: false, damage: [{ sku, message, repaired: false }] });
    expect(await catalog.check({ repair: true })).toMatchObject({ ok: true, damaged: 1, repaired: 1 });
    expect(await catalog.check()).toMatchObject(SOUND);
    expect(await exported(catalog)).toEqual(sound);
    await mirror.expectInStep(catalog);
  });

  test('a repair keeps corrections, and works from expired feeds and on archived products', async () => {
    const { url, catalog } = await ranked();
    await importFeeds(catalog, [delta(4, [{ sku: 'P3', status: 'discontinued' }])]);
    await catalog.correct('P1', { set: { name: 'Water pump' }, why: 'Clearer' });
    await catalog.settings({ keep: '0d' });
    expect(await catalog.archive({ before: '2021-01-01' })).toMatchObject({ archived: 1 });
    expect(await catalog.check()).toMatchObject(SOUND);
    await damage(url, 'p1', withoutRanks);
    await damage(url, 'p3', replacing('discontinued', 'active'));
    expect(await catalog.check({ repair: true })).toMatchObject({ ok: true, repaired: 2 });
    expect(await exported(catalog)).toMatchObject([
      {},
      { name: 'Water pump', price: '10' },
      {},
      { name: 'Pump', status: 'discontinued' },
    ]);
  });

  test('what a killed task has yet to write is pending, and no damage', async () => {
    const { url, catalog } = await ranked();
    await killAfterItems(url, 2, (dying) => importFeed(dying, delta(4, parts(3, { price: 12 }))));
    await damage(url, 'p3', replacing('"10"', '"11"'));
    expect(await catalog.check({ repair: true })).toMatchObject({ pending: 3, damage: [{ sku: 'p3' }] });
    expect(await priceCounts(catalog)).toEqual({ 12: 2, 10: 2 });
  });

  test('an import that overtakes the check is no damage', async () => {
    const { url, catalog } = await ranked();
    let price = 10;
    const overtaken = await openWatched(url, {
      before: (method) => method === 'get' && importFeed(catalog, delta(++price, parts(5, { price }))),
    });
    expect(await overtaken.check({ repair: true })).toMatchObject(SOUND);
    expect(price).toBeGreaterThan(11);
    expect(await priceCounts(catalog)).toEqual({ [price]: 5 });
  });
});
