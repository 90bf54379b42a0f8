// What becomes of the feeds that format 2 kept, and how new ones meet them.
import { expect, test } from 'vitest';
import type { Catalog } from '../../../src/index.ts';
import { setClock } from '../../catalog/clock.ts';
import { day, delta, importFeed } from '../../support/dated-feed.ts';
import { forEachStore } from '../../support/stores.ts';
import { openOld } from '../old-store.ts';
import { numbered, send, UNFINISHED } from '../past.ts';
import { AFTER_UNFINISHED, expectExport, OLD, storeOfYesterday } from './expect-whole.ts';
import { ACME_ROWS, acmeFeed, boltFeed, cableUpdate, TIERS_ROWS, tiersFeed } from './past.ts';

const each = (skus: string[], fields: object) => Object.fromEntries(skus.map((sku) => [sku, fields]));
const ladder = (one: string, ten: string) => ({
  price: one,
  offers: [
    {
      breaks: [
        { min_quantity: 1, price: one },
        { min_quantity: 10, price: ten },
      ],
    },
  ],
});

const expectAfterWrite = (catalog: Catalog, changed = {}) => expectExport(catalog, { ...AFTER_UNFINISHED, ...changed });

forEachStore((store) => {
  const migrated = async () => openOld(await storeOfYesterday(store));

  test('the first night repeats the last one without a change or a question, and the second writes nothing', async () => {
    const catalog = await migrated();
    const night = (n: number) => [acmeFeed(n, true, Object.values(ACME_ROWS)), tiersFeed(n, true, [TIERS_ROWS.washer])];
    for (const feed of night(8)) {
      expect(await send(catalog, feed)).toMatchObject({ held: false, questions: [], updated: 0, delisted: 0 });
    }
    await expectAfterWrite(catalog);
    for (const feed of night(9)) expect(await send(catalog, feed)).toMatchObject({ held: false, written: 0 });
    await expectAfterWrite(catalog);
  });

  test('a first night that differs changes and drops what it should, and can be undone', async () => {
    const catalog = await migrated();
    const { pump, screw, filter } = ACME_ROWS;
    const acme = await send(catalog, acmeFeed(8, true, [pump, filter, screw.replace('12.5', '13')]));
    const tiers = await send(catalog, tiersFeed(8, true, ['WASHER,Washer,0.98,0.8']));
    await expectAfterWrite(catalog, {
      PUMP: { price: '9', current: ['PUMP'] },
      'PUMP-2': { status: 'discontinued' },
      SCREW: { price: '0.13' },
      WASHER: ladder('0.98', '0.8'),
    });
    for (const { feed } of [acme, tiers]) await catalog.undo(feed);
    await expectAfterWrite(catalog);
  });

  test('a price that was stored divided is not divided again by a unit from another feed', async () => {
    const catalog = await migrated();
    const late = await send(catalog, acmeFeed(3, false, [ACME_ROWS.screw.replace('12.5', '11')]));
    await importFeed(catalog, delta(8, [{ sku: 'CLIP', price_unit: 1000 }]));
    const restored = { CLIP: { price: '0.04', currency: 'EUR', archived: false } };
    await expectAfterWrite(catalog, restored);

    // An undo builds the product anew from the kept feeds, and so does one after they have expired into the base.
    await catalog.undo((await importFeed(catalog, delta(9, [{ sku: 'SCREW', price: 14 }]))).feed);
    await expectAfterWrite(catalog, restored);
    for (const n of [40, 41]) {
      setClock(day(n));
      await catalog.settings({ keep: `${n - 33}d` });
      await importFeed(catalog, delta(n, [{ sku: 'CLIP', type: 'spare' }]));
    }
    expect(await catalog.feed(late.feed)).toMatchObject({ undoUntil: null });
    const rows = ['SCREW', 'CLIP'].map((sku) => ({ sku, price: 14 }));
    await catalog.undo((await importFeed(catalog, delta(41, rows), { force: true })).feed);
    expect((await catalog.resolveMany(['SCREW', 'CLIP'])).map(({ product }) => product.price)).toEqual([
      '0.125',
      '0.04',
    ]);
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('kept feeds can be undone, which brings back the prices and breaks of the ones before', async () => {
    const catalog = await migrated();
    for (const feed of [OLD.feeds.lastNight, OLD.feeds.breaks, OLD.feeds.cableUpdate]) await catalog.undo(feed);
    await expectAfterWrite(catalog, {
      PUMP: { price: '7', currency: 'EUR' },
      WASHER: ladder('1', '0.9'),
      GASKET: { ...ladder('2', '1.5'), status: 'active', archived: false },
      CABLE: { price: '0.5' },
    });
  });

  test('archived products come back with their breaks, from here and from the other store', async () => {
    const catalog = await migrated();
    await importFeed(catalog, delta(8, [{ sku: 'RIVET' }, { sku: 'GASKET' }], 'tiers'));
    await expectAfterWrite(catalog, { RIVET: ladder('0.3', '0.2'), GASKET: ladder('2', '1.5') });
  });

  test("a BMEcat update still quotes for the catalog's quantity", async () => {
    const catalog = await migrated();
    await send(catalog, cableUpdate(8, 70));
    await expectAfterWrite(catalog, { CABLE: { price: '0.7' } });
  });

  test('saved options, ranks and corrections go on holding', async () => {
    const catalog = await migrated();
    expect(await send(catalog, boltFeed(8, 6.5))).toMatchObject({ held: false });
    await send(catalog, acmeFeed(8, false, [ACME_ROWS.newPump.replace('12.5', '13')]));
    const offers = [{ price: '9' }, { source: 'bolt', price: '6.5' }];
    await expectAfterWrite(catalog, { PUMP: { price: '9', offers }, 'PUMP-2': { price: '11' } });

    await catalog.correct('PUMP-2', { release: true, field: 'price' });
    expect((await catalog.resolve('PUMP-2')).product).toMatchObject({ price: '13', currency: 'EUR' });
  });

  test('answering for the kinds ends the concern', async () => {
    const catalog = await migrated();
    await catalog.setSource('acme', { kind: 'own' });
    await catalog.setSource('bolt', { kind: 'supplier' });
    expect((await catalog.status()).concerns.filter(({ kind }) => kind === 'owner')).toEqual([]);
    await expectAfterWrite(catalog, { PUMP: { stock: { default: 4 } } });
  });

  test('a dated feed is still known when it comes again', async () => {
    const catalog = await migrated();
    const report = await send(catalog, acmeFeed(5, true, Object.values(ACME_ROWS)));
    expect(report).toMatchObject({ run: 'repeated', feed: OLD.feeds.lastNight, written: 0 });
  });

  test('a held feed is finished without its file', async () => {
    const catalog = await migrated();
    expect(await catalog.finish(OLD.feeds.held)).toMatchObject({ state: 'finished', updated: 2, delisted: 12 });
    const [kept, dropped] = [numbered('C', 2), numbered('C', 14).slice(2)];
    await expectAfterWrite(catalog, { ...each(kept, { price: '2' }), ...each(dropped, { status: 'discontinued' }) });
  });

  test.for(['finish', 'its missing shard'])('an unfinished feed is completed by %s', async (way) => {
    const catalog = await migrated();
    if (way === 'finish') await catalog.finish(OLD.feeds.unfinished);
    else await send(catalog, UNFINISHED, { shard: '2/2' });
    expect(await catalog.feed(OLD.feeds.unfinished)).toMatchObject({ state: 'finished', updated: 6, delisted: 1 });
    await expectAfterWrite(catalog);
  });
});
