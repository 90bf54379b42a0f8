// Whose stock it is, whose word ends a product, and when an import asks.
import { expect, test } from 'vitest';
import { withChoice } from '../../src/index.ts';
import { parts, productOf } from '../catalog/parts.ts';
import { killAfterItems } from '../catalog/watched-store.ts';
import { inAnyOrder } from '../support/any-order.ts';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { Mirror } from '../support/mirror.ts';
import { forEachStore } from '../support/stores.ts';
import { FULL, send } from './files.ts';

const ERP = 'sku,warehouse,quantity / A1,Berlin,2 / A1,Poznań,3';
const ACME = 'sku,name,price,currency,quantity / A1,Pump,40,EUR,500';
const OTHER = { sku: 'Z', price: 1 };

const concernsOf = async (catalog) => (await catalog.status()).concerns.map(({ kind, source }) => `${kind} ${source}`);

async function withKinds(catalog, kinds) {
  for (const [source, kind] of Object.entries(kinds)) await catalog.setSource(source, { kind });
  return catalog;
}

forEachStore((store) => {
  test("a supplier's stock is ordered, and only ours is taken", async () => {
    const url = await store.url();
    const catalog = await store.open(url);
    await send(catalog, 1, 'erp', ERP, FULL);
    const asked = await send(catalog, 2, 'Acme', ACME, FULL);
    expect(asked).toMatchObject({ held: true, guard: null, written: 0, questions: [{ about: 'owner' }] });
    expect(await productOf(catalog, 'A1')).toMatchObject({ price: null });

    const [proposal] = asked.questions[0].choices;
    expect(proposal).toEqual({
      text: 'Acme is a supplier, erp is our own',
      options: { kind: ['supplier', 'erp=own'] },
    });
    const report = await send(catalog, 2, 'Acme', ACME, withChoice(FULL, proposal.options));
    expect(report).toMatchObject({ held: false, feed: asked.feed });

    expect(await catalog.resolve('A1', { quantity: 10 })).toMatchObject({
      product: { stock: { Berlin: 2, Poznań: 3 } },
      availableUnits: 5,
      supply: [
        { warehouse: 'Berlin', quantity: 2 },
        { warehouse: 'Poznań', quantity: 3 },
      ],
      orderFrom: [{ source: 'acme', quantity: 5, price: '40', total: '200', stock: { default: 500 }, lead_days: null }],
    });
    expect((await catalog.list({ warehouse: 'default' })).products).toEqual([]);
    expect((await catalog.sources()).map(({ kind }) => kind)).toEqual(['supplier', 'own']);
    if (store.kind.query) {
      expect(await store.kind.query(url, 'SELECT warehouse FROM partline_stock ORDER BY 1')).toEqual([
        ['Berlin'],
        ['Poznań'],
      ]);
    }
    expect(await catalog.status()).toMatchObject({ ok: true });
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('`show` does not set a supplier that has sold out against our warehouse of the same name', async () => {
    const catalog = await withKinds(await store.open(), { acme: 'supplier' });
    const stocked = [{ sku: 'A', warehouse: 'Berlin', quantity: 2 }];
    await importFeeds(catalog, [full(1, stocked), full(2, stocked, 'erp'), full(3, [{ ...stocked[0], quantity: '' }])]);
    const { provenance } = await catalog.show('A');
    expect(provenance.filter(({ field }) => field === 'stock:Berlin')).toMatchObject([{ source: 'erp', value: '2' }]);
  });

  test("a status that is corrected to nothing hides our own source's, beside a supplier too", async () => {
    const catalog = await withKinds(await store.open(), { acme: 'supplier', erp: 'own' });
    await importFeeds(catalog, [
      delta(1, [{ sku: 'A', price: 7 }]),
      delta(2, [{ sku: 'A', status: 'discontinued' }], 'erp'),
    ]);
    await catalog.correct('A', { set: { status: '(none)' }, why: 'the ERP is wrong' });
    expect(await productOf(catalog, 'A')).toMatchObject({ status: 'active' });
  });

  test("a supplier's Berlin is not ours, whenever its kind is said, and is again once it is our own", () =>
    inAnyOrder(
      store,
      [
        full(1, [{ sku: 'A', stock: { Berlin: 2 } }], 'erp'),
        full(2, [
          { sku: 'A', price: 4, stock: { Berlin: 500 } },
          { sku: 'B', price: 1, stock: { Berlin: 9 } },
        ]),
      ],
      async (catalog) => {
        const mirror = new Mirror();
        const stocks = async () => (await catalog.list()).products.map(({ stock }) => stock);
        await mirror.expectInStep(catalog);
        expect(await catalog.setSource('acme', { kind: 'supplier' })).toMatchObject({ kind: 'supplier', updated: 2 });
        expect(await stocks()).toEqual([{ Berlin: 2 }, {}]);
        expect(await mirror.expectInStep(catalog)).toEqual(['A', 'B']);
        await catalog.setSource('acme', { kind: 'own' });
        expect(await stocks()).toEqual([{ Berlin: 500 }, { Berlin: 9 }]);
        expect(await catalog.check()).toMatchObject({ ok: true });
      },
    ));

  test.for([
    ['discontinues', [full(3, [{ sku: 'A', price: 8, status: 'discontinued' }, OTHER], 'b')]],
    ['drops', [full(2, [{ sku: 'A', price: 8 }, OTHER], 'b'), full(3, [OTHER], 'b')]],
  ])('a supplier that %s a part ends only its own offer', ([, feeds]) =>
    inAnyOrder(store, [full(1, [{ sku: 'A', price: 10, status: 'active' }], 'a'), ...feeds], async (catalog) => {
      await withKinds(catalog, { a: 'supplier', b: 'supplier' });
      expect(await catalog.resolve('A', { quantity: 1 })).toMatchObject({
        state: 'active',
        product: { price: '10' },
        orderFrom: [{ source: 'a', total: '10' }],
      });
      await importFeed(catalog, full(4, [OTHER], 'a'));
      expect(await catalog.resolve('A')).toMatchObject({ state: 'discontinued' });
    }),
  );

  test('an own source ends a product for all, and nothing is ordered from it', async () => {
    const catalog = await withKinds(await store.open(), { shop: 'own', acme: 'supplier' });
    await importFeeds(catalog, [
      delta(
        1,
        [
          { sku: 'A', price: 20, status: 'discontinued' },
          { sku: 'B', price: 1 },
        ],
        'shop',
      ),
      delta(2, [
        { sku: 'A', price: 10, status: 'active' },
        { sku: 'B', price: 9 },
      ]),
    ]);
    expect(await catalog.resolveMany(['A', 'B'], { quantity: 1 })).toMatchObject([
      { state: 'discontinued', orderFrom: [] },
      { orderFrom: [{ source: 'acme' }] },
    ]);
  });

  test('nights among ranked suppliers write only what has changed, though each gives its own stock', async () => {
    const catalog = await store.open();
    const night = (n, source, quantity, options) =>
      importFeed(catalog, full(n, parts(3, { price: quantity, quantity }), source), options);
    await night(1, 'a', 5, { kind: 'supplier', rank: 1 });
    await night(2, 'b', 7, { kind: 'supplier', rank: 2 });
    expect([(await night(3, 'a', 5)).written, (await night(4, 'b', 7)).written]).toEqual([0, 0]);
  });
});

forEachStore(
  (store) => {
    test('one source alone is asked nothing, and neither are two whose kinds change no answer', async () => {
      const catalog = await store.open();
      const reports = [
        await send(catalog, 1, 'acme', ACME, FULL),
        await send(catalog, 2, 'bolt', 'sku,price,currency / A1,41,EUR', FULL),
        await send(catalog, 3, 'erp', 'sku,quantity / B1,4', FULL),
      ];
      expect(reports.flatMap(({ questions }) => questions)).toEqual([]);
      expect(await catalog.status()).toMatchObject({ ok: true });
    });

    test('a part that would be discontinued while another source offers it raises the question, in a delta too', async () => {
      const catalog = await store.open();
      await send(catalog, 1, 'a', 'sku,price / A1,10');
      const { questions } = await send(catalog, 2, 'b', 'sku,price,status / A1,9,discontinued');
      expect(questions).toMatchObject([{ about: 'owner', text: expect.stringContaining('A1 would be discontinued') }]);
      expect(questions[0].choices.map(({ options }) => options.kind.join())).toEqual([
        'a=supplier,supplier',
        'a=supplier,own',
        'a=own,supplier',
        'a=own,own',
      ]);
    });

    test('an ERP is proposed as our own though it gives prices', async () => {
      const catalog = await store.open();
      await send(catalog, 1, 'ERP-Berlin', 'sku,price,quantity / A1,60,2');
      const { questions } = await send(catalog, 2, 'acme', ACME);
      expect(questions[0].choices[0].options).toEqual({ kind: ['supplier', 'ERP-Berlin=own'] });
    });

    test("the stock of a source of no kind is taken, and is not also offered as a supplier's", async () => {
      const catalog = await store.open();
      await send(catalog, 1, 'acme', ACME);
      const { supply, orderFrom } = await catalog.resolve('A1', { quantity: 501 });
      expect([supply[0].quantity, orderFrom[0].quantity, orderFrom[0].stock]).toEqual([500, 1, {}]);
    });

    test('a dry run tries the answers, and keeps none', async () => {
      const catalog = await store.open();
      await send(catalog, 1, 'erp', ERP);
      const report = await send(catalog, 2, 'acme', ACME, { kind: ['Supplier', 'erp=own'], dryRun: true });
      expect(report).toMatchObject({ held: false, questions: [] });
      expect(await catalog.sources()).toMatchObject([{ source: 'erp', kind: null }]);
    });

    test('a forced feed leaves the question to `status`, and later feeds are not held for it', async () => {
      const catalog = await store.open();
      await send(catalog, 1, 'erp', ERP);
      await send(catalog, 2, 'acme', ACME, { force: true });
      expect(await send(catalog, 3, 'acme', ACME)).toMatchObject({ held: false });
      expect(await concernsOf(catalog)).toEqual(['owner acme', 'owner erp']);
      await catalog.setSource('acme', { kind: 'supplier' });
      expect(await concernsOf(catalog)).toEqual([]);
    });

    test('a feed that is held for the question is finished once the sources are set', async () => {
      const catalog = await store.open();
      await send(catalog, 1, 'erp', ERP);
      const { feed } = await send(catalog, 2, 'acme', ACME);
      await catalog.setSource('acme', { kind: 'supplier' });
      await catalog.finish(feed);
      expect(await catalog.resolve('A1')).toMatchObject({ availableUnits: 5, product: { price: '40' } });
    });

    test.for([['vendor'], ['erp='], ['own', 'supplier']])(
      'the kind %j is refused, and nothing is written',
      async (kind) => {
        const catalog = await store.open();
        await catalog.create();
        await expect(send(catalog, 1, 'acme', ACME, { kind })).rejects.toMatchObject({
          code: 'INVALID_OPTION',
          option: 'kind',
        });
        expect(await catalog.sources()).toEqual([]);
      },
    );

    test("a supplier's rejected stock rows, which have no items, are no damage", async () => {
      const catalog = await store.open();
      const rows = [...parts(2, { quantity: 'lots 1' }, 'X'), ...parts(2, { quantity: 1 })];
      await importFeed(catalog, full(1, parts(2, { price: 1 })), { kind: 'supplier' });
      await importFeed(catalog, full(2, rows));
      expect(await catalog.check()).toMatchObject({ ok: true });
    });

    test('an import that was killed while it set the kind finishes that when it comes again', async () => {
      const url = await store.url();
      const feed = full(1, parts(6, { price: 1, quantity: 1 }));
      const catalog = await importFeeds(await store.open(url), [feed]);
      await killAfterItems(url, 2, (doomed) => importFeed(doomed, feed, { kind: 'supplier' }));
      await importFeed(catalog, feed, { kind: 'supplier' });
      expect((await catalog.list({ warehouse: 'default' })).products).toEqual([]);
    });

    test('a removal forgets the kind', async () => {
      const catalog = await store.open();
      await send(catalog, 1, 'acme', ACME, { kind: 'supplier' });
      await catalog.removeSource('acme');
      await send(catalog, 2, 'acme', ACME);
      expect(await productOf(catalog, 'A1')).toMatchObject({ stock: { default: 500 } });
    });

    test("the rank is asked by a first full feed that overrules more than 10 of an equal source's values, and once", async () => {
      const catalog = await importFeeds(await store.open(), [full(1, parts(11, { price: 10 }), 'shop')]);
      await catalog.setSource('other', { rank: -1 });
      expect(await importFeed(catalog, full(2, parts(10, { price: 7 })), { dryRun: true })).toMatchObject({
        held: false,
      });
      expect(await importFeed(catalog, delta(2, parts(11, { price: 7 })), { dryRun: true })).toMatchObject({
        held: false,
      });

      const feed = full(2, parts(11, { price: 7 }));
      const { questions } = await importFeed(catalog, feed);
      expect(questions).toMatchObject([{ about: 'rank', text: expect.stringContaining('11 values of shop') }]);
      expect(questions[0].choices.map(({ options }) => options)).toEqual([{ rank: -2 }, { rank: 1 }, { rank: 0 }]);
      expect(await importFeed(catalog, feed, { rank: 0 })).toMatchObject({ held: false, overruled: 11 });
      expect(await importFeed(catalog, full(3, parts(11, { price: 10 }), 'shop'))).toMatchObject({ held: false });
      expect(await concernsOf(catalog)).toEqual([]);
    });

    test('`status` asks for a rank that a forced feed has left open', async () => {
      const catalog = await importFeeds(await store.open(), [
        full(1, parts(11, { price: 10 }), 'shop'),
        full(2, parts(11, { price: 7 })),
      ]);
      expect(await concernsOf(catalog)).toEqual(['unranked acme']);
      await catalog.setSource('shop', { rank: 1 });
      expect(await concernsOf(catalog)).toEqual([]);
    });
  },
  (kind) => kind.effort === 1,
);
