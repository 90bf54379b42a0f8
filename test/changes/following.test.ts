import { expect, test } from 'vitest';
import { PartlineError } from '../../src/index.ts';
import { setClock } from '../catalog/clock.ts';
import { killAfterItems, openCounted, openWatched } from '../catalog/watched-store.ts';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { Mirror } from '../support/mirror.ts';
import { forEachStore } from '../support/stores.ts';

const CHAIN = [
  { sku: 'A', price: '1', successor: 'gap' },
  { old: 'gap', new: 'C' },
  { sku: 'C', price: '3' },
  { sku: 'X', price: '9' },
];
const parts = (count: number, fields = {}) => Array.from({ length: count }, (_, n) => ({ sku: `P${n}`, ...fields }));

forEachStore((store) => {
  async function following(records, limit?: number) {
    const url = await store.url();
    const catalog = await importFeeds(await store.open(url), [full(1, records)]);
    const mirror = new Mirror(limit);
    const came = async () => (await mirror.expectInStep(catalog)).sort().join(' ');
    await came();
    return { url, catalog, mirror, came };
  }

  test('each kind of change brings its products, and no others', async () => {
    const { catalog, came } = await following(CHAIN);
    const after = async (change: Promise<unknown>) => change.then(came);
    expect(await came()).toBe('');
    expect(await after(importFeed(catalog, delta(2, CHAIN)))).toBe('');
    expect(await after(importFeed(catalog, delta(3, [{ sku: 'C', price: '4' }])))).toBe('C');
    expect(await after(importFeed(catalog, delta(4, [{ sku: 'C', successor: 'X' }])))).toBe('A C');
    expect(await after(catalog.undo(4))).toBe('A C');
    expect(await after(importFeed(catalog, delta(0, [{ sku: 'X', price: '8' }], 'bolt')))).toBe('X');
    expect(await after(catalog.setSource('bolt', { rank: 1 }))).toBe('X');
    expect(await after(catalog.removeSource('bolt'))).toBe('X');
    expect(await after(catalog.correct('gap', { set: { successor: 'X' }, why: 'wrong link' }))).toBe('A');
    expect(await after(importFeed(catalog, full(5, CHAIN.slice(0, 3))))).toBe('A C X');
    expect(await after(catalog.archive({ before: day(5) }))).toBe('-X');
    expect(await after(catalog.restore('X'))).toBe('X');
    expect(await after(importFeed(catalog, delta(6, [{ sku: 'c' }, { sku: 'N' }])))).toBe('-C N c');
    expect(await after(catalog.undo((await catalog.feeds()).at(-1).feed))).toBe('-N -c C');
  });

  test('a link comes on its first day and goes after its last, though nothing is written', async () => {
    setClock('2030-01-01');
    const dated = { sku: 'C', successor: 'X', link_from: '2030-01-03', link_until: '2030-01-04' };
    const { came } = await following([...CHAIN, dated]);
    const days = [];
    for (const date of ['02', '03', '04', '09', '04']) {
      setClock(`2030-01-${date}`);
      days.push(await came());
    }
    expect(days).toEqual(['', 'A C', '', 'A C', 'A C']);
  });

  test("a hub's predecessors come once each, in pages, and a new price does not bring them", async () => {
    const { catalog, mirror, came } = await following([...parts(25, { successor: 'HUB' }), { sku: 'HUB' }], 10);
    await importFeed(catalog, delta(2, [{ sku: 'HUB', price: '2' }]));
    expect(await came()).toBe('HUB');

    await importFeed(catalog, delta(3, [{ sku: 'HUB', successor: 'NEW' }]));
    expect((await mirror.takePage(catalog)).changes).toHaveLength(10);
    // It lands behind the pass that is under way.
    await importFeed(catalog, delta(4, [{ sku: 'HUB', price: '3' }]));
    expect(await mirror.expectInStep(catalog)).toHaveLength(16 + 1);
  });

  const SHAPES = {
    hub: (size: number) => parts(size, { successor: 'END' }),
    chain: (size: number) => parts(size).map((part, n) => ({ ...part, successor: n > 0 ? `P${n - 1}` : 'END' })),
  };
  test.for([
    ['hub', 'the last part changes', () => [{ sku: 'END', successor: 'NEW' }]],
    ['chain', 'the last part changes', () => [{ sku: 'END', successor: 'NEW' }]],
    ['chain', 'every price changes', (size: number) => parts(size, { price: '2' })],
    ['chain', 'every status changes', (size: number) => parts(size, { status: 'discontinued' })],
    ['chain', 'the follower starts', null],
  ] as const)('the cost of a %s grows with its size, not its square, when %s', async ([shape, , change]) => {
    async function linksFollowed(size: number) {
      const url = await store.url();
      const writer = await importFeeds(await store.open(url), [full(1, [...SHAPES[shape](size), { sku: 'END' }])]);
      let followed = 0;
      const catalog = await openWatched(url, {
        after(method, result: unknown[]) {
          if (method === 'follow') followed += result.length;
        },
      });
      const mirror = new Mirror(4);
      if (change) {
        await mirror.expectInStep(writer);
        await importFeed(writer, delta(2, change(size)));
      }
      while ((await mirror.takePage(catalog)).more);
      expect(await mirror.expectInStep(writer)).toEqual([]);
      return followed;
    }
    expect((await linksFollowed(80)) / (await linksFollowed(20))).toBeLessThan(6);
  });

  test("a page of a hub has the products as they are now, also in another process than the last page's", async () => {
    const { url, catalog, mirror } = await following([...parts(9, { successor: 'HUB' }), { sku: 'HUB' }], 3);
    const nextPage = async (from) =>
      (await mirror.takePage(from)).changes.map(({ sku, product }) => [sku, product.price]);
    await importFeed(catalog, delta(2, [{ sku: 'HUB', successor: 'NEW' }]));
    await nextPage(catalog);
    await importFeed(catalog, delta(3, [{ sku: 'P3', price: '7' }]));
    expect(await nextPage(catalog)).toEqual([
      ['P2', null],
      ['P3', '7'],
      ['P4', null],
    ]);
    expect(await nextPage(await store.open(url))).toEqual([
      ['P5', null],
      ['P6', null],
      ['P7', null],
    ]);
    await mirror.expectInStep(catalog);
  });

  test("a killed import's products come once, and the rest when it is finished", async () => {
    const { url, catalog, came } = await following(parts(6));
    await killAfterItems(url, 4, (dying) => importFeed(dying, delta(2, parts(6, { price: '2' }))));
    expect([await came(), await came()]).toEqual(['P0 P1 P2 P3', '']);
    await catalog.finish(2);
    expect(await came()).toContain('P4 P5');
  });

  test.for([
    ['an import', (catalog) => importFeed(catalog, delta(2, [{ sku: 'X', price: '2' }]))],
    ['a correction', (catalog) => catalog.correct('X', { set: { price: '2' }, why: 'agreed' })],
  ] as const)('%s that lands after a later feed was followed is not lost', async ([, write]) => {
    const { url, catalog, came } = await following(CHAIN);
    async function overtake(method: string) {
      if (method !== 'put') return;
      await importFeed(catalog, delta(3, [{ sku: 'C', price: '4' }], 'bolt'));
      expect(await came()).toBe('C');
    }
    await write(await openWatched(url, { before: overtake }));
    expect(await came()).toBe('X');
  });

  test('nor is a correction that lands after its connection broke', async () => {
    const { url, came } = await following(CHAIN);
    let underWay = [];
    function before(method: string, [writes]) {
      if (method !== 'put') return;
      underWay = writes;
      throw new PartlineError('STORE_UNAVAILABLE', 'The connection broke.');
    }
    const cutOff = await openWatched(url, { before });
    await expect(cutOff.correct('X', { set: { price: '2' }, why: 'agreed' })).rejects.toThrow('broke');
    expect(await came()).toBe('');
    await (await store.openRaw(url)).put(underWay);
    expect(await came()).toBe('X');
  });

  test('following reads the changed products, not the catalog', async () => {
    const { url, mirror } = await following(parts(200));
    const { catalog, during } = await openCounted(url);
    await importFeed(catalog, full(2, [...parts(199), { sku: 'P199', price: '2' }]));
    expect(await during(() => mirror.catchUp(catalog))).toMatchObject({ result: ['P199'], itemsRead: 1, changes: 0 });
  });
});
