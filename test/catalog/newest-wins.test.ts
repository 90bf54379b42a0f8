import { expect, test } from 'vitest';
import { inAnyOrder } from '../support/any-order.ts';
import { type DatedFeed, delta, full, importFeed, importFeeds, type PlainRecord } from '../support/dated-feed.ts';
import { feedFile } from '../support/feed-files.ts';
import { forEachStore } from '../support/stores.ts';

const a = (...rows: PlainRecord[]) => rows.map((row) => ({ sku: 'A', ...row }));

const CASES: [title: string, feeds: DatedFeed[], product: object][] = [
  [
    'each field has its own newest value',
    [
      delta(1, a({ name: 'Old', price: 1, colour: 'red' })),
      delta(2, a({ price: '12.50' })),
      delta(3, a({ name: 'New' })),
    ],
    { name: 'New', price: '12.5', attributes: { colour: 'red' } },
  ],
  [
    'each warehouse has its own newest quantity, however it is spelt',
    [delta(1, a({ stock: { berlin: 1, Lyon: 2 } })), delta(2, a({ warehouse: 'Berlin', quantity: 0 }))],
    { stock: { Berlin: 0, Lyon: 2 } },
  ],
  [
    'a row that changes nothing still beats older ones',
    [delta(1, a({ price: 5 })), delta(2, a({ price: 6 })), delta(3, a({ price: 5 }))],
    { price: '5' },
  ],
  ['at equal times a delta beats a full feed', [delta(1, a({ price: 9 })), full(1, a({ price: 7 }))], { price: '9' }],
  [
    "at equal times a delta beats another source's full feed",
    [delta(1, a({ price: 9 })), full(1, a({ price: 7 }), 'bolt')],
    { price: '9' },
  ],
  [
    'within a feed the later line wins',
    [delta(1, a({ price: 9, name: 'Pump' }, { price: 7 }))],
    { price: '7', name: 'Pump' },
  ],
  [
    "the currency is that of the price's source",
    [delta(1, a({ currency: 'EUR' })), delta(2, a({ price: 8, currency: 'USD' }), 'bolt'), delta(3, a({ price: 7 }))],
    { price: '7', currency: 'EUR' },
  ],
  [
    "a price never borrows another source's currency",
    [delta(1, a({ price: 8, currency: 'USD' }), 'bolt'), delta(2, a({ price: 7 }))],
    { price: '7', currency: null },
  ],
  [
    'a blank says nothing',
    [
      delta(1, a({ name: 'Pump', quantity: 3, successor: 'B' })),
      delta(2, a({ name: ' ', quantity: '', successor: '' })),
    ],
    { name: 'Pump', stock: { default: 3 }, latest: ['B'] },
  ],
  [
    'null and (none) state "empty", over other sources too',
    [
      delta(1, a({ name: 'Pump', price: 1, colour: 'red', quantity: 3, successor: 'B' })),
      delta(2, a({ name: null, price: '(none)', colour: null, quantity: null, successor: '(none)' }), 'bolt'),
    ],
    { name: null, price: null, attributes: {}, stock: {}, latest: ['A'] },
  ],
  [
    'a feed of only numbers and stock leaves names and links',
    [delta(1, a({ name: 'Pump', successor: 'B' })), full(2, a({ quantity: 3 }))],
    { name: 'Pump', latest: ['B'], stock: { default: 3 } },
  ],
  [
    'a full feed withdraws in the columns it has, and no others',
    [delta(1, a({ name: 'Pump', price: 1, colour: 'red', finish: 'matt' })), full(2, a({ name: '', colour: '' }))],
    { name: null, price: '1', attributes: { finish: 'matt' } },
  ],
  [
    "a withdrawal lets another source's older value show",
    [delta(1, a({ name: 'Valve' }), 'bolt'), delta(2, a({ name: 'Pump' })), full(3, a({ name: '' }))],
    { name: 'Valve' },
  ],
  ['a full feed does not withdraw its own rows', [full(1, a({ name: 'Pump' }, { name: '' }))], { name: 'Pump' }],
  [
    'a full feed with stock columns withdraws all stock of its source, and none in other warehouses',
    [
      delta(1, a({ stock: { Lyon: 2 } }), 'bolt'),
      delta(2, a({ stock: { Berlin: 4, Paris: 9 } })),
      full(3, [{ sku: 'B', quantity: 1 }]),
    ],
    { stock: { Lyon: 2 }, status: 'active' },
  ],
  [
    'stock newer than a full feed stays',
    [delta(1, a({ stock: { Berlin: 4 } })), full(2, [{ sku: 'B', quantity: 1 }]), delta(3, a({ stock: { Lyon: 2 } }))],
    { stock: { Lyon: 2 } },
  ],
  [
    'a full feed without stock columns leaves stock',
    [delta(1, a({ quantity: 4 })), full(2, a({}))],
    { stock: { default: 4 } },
  ],
  [
    'a rejected row in a full feed withdraws nothing, and its product is not dropped',
    [
      full(1, a({ name: 'Pump', price: 1, quantity: 4, successor: 'B' })),
      full(2, [...a({ name: '', price: 'abc', quantity: '', successor: '' }), { sku: 'C', quantity: 1 }]),
    ],
    { name: 'Pump', price: '1', stock: { default: 4 }, latest: ['B'], status: 'active' },
  ],
  [
    'a rejected row keeps its stock where only other rows have stock columns',
    [full(1, a({ quantity: 4 })), full(2, [...a({ price: 'abc' }), { sku: 'B', quantity: 1 }])],
    { stock: { default: 4 } },
  ],
  [
    'a rejected row does not bring back stock that was withdrawn before',
    [full(1, a({ quantity: 4 })), full(2, [{ sku: 'B', quantity: 1 }]), full(3, a({ price: 'abc', quantity: 2 }))],
    { stock: {} },
  ],
];

forEachStore((store) => {
  test.for(CASES)('%s', ([, feeds, expected]) =>
    inAnyOrder(store, feeds, async (catalog) => {
      const { product } = await catalog.resolve('A');
      expect(product).toEqual({ ...product, ...expected });
    }),
  );

  test.for([delta, full])('of two feeds alike in time and kind, the one imported later wins', async (feed) => {
    const [nine, seven] = [feed(1, a({ price: 9 })), feed(1, a({ price: 7 }))];
    const catalog = await importFeeds(await store.open(), [nine, seven]);
    expect((await catalog.resolve('A')).product?.price).toBe('7');

    await importFeed(catalog, nine);
    expect((await catalog.resolve('A')).product?.price).toBe('7');
  });

  test('rows that contradict each other are reported, and rows that agree or add up are not', async () => {
    const rows = a({ price: 1, stock: { Berlin: 1 } }, { price: '1.0', stock: { Lyon: 2 } }, { price: 2 });
    const report = await importFeed(await store.open(), delta(1, rows));
    expect(report.notices).toMatchObject([{ kind: 'contradiction', sku: 'A', line: 3 }]);
    expect(report.noticeCounts).toEqual({ contradiction: 1 });
  });

  test('a contradiction is found across thousands of rows', async () => {
    const between = Array.from({ length: store.scaled(12_000) }, (_, n) => ({ sku: `P${n}` }));
    const catalog = await store.open();
    const rows = [...a({ price: 1, successor: 'B' }), ...between, ...a({ price: 2, successor: 'C' })];
    expect((await importFeed(catalog, full(1, rows))).noticeCounts).toEqual({ contradiction: 1 });
    expect((await catalog.resolve('A')).product).toMatchObject({ price: '2', latest: ['B', 'C'] });
  });

  test("several files are one feed: links add up, and a later file's line wins", async () => {
    const files = [
      await feedFile('one.csv', 'sku,price,successor\nX,1,\nA,1,B\n'),
      await feedFile('two.csv', 'sku,price,successor\nA,2,C\n'),
    ];
    const catalog = await store.open();
    await catalog.import(files, { source: 'acme', full: true });
    expect((await catalog.resolve('A')).product).toMatchObject({ price: '2', latest: ['B', 'C'] });
    expect((await catalog.resolve('X')).state).toBe('active');
    expect(await catalog.feeds()).toHaveLength(1);
  });
});
