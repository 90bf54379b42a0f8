import { expect, test } from 'vitest';
import { delta, importFeeds, type PlainRecord } from '../support/dated-feed.ts';
import { permutations, subsets } from '../support/orders.ts';
import { SLOW } from '../support/slow.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

type RowForm = (chain: string[], place: number) => PlainRecord;

const PLACES = [0, 1, 2, 3, 4, 5];
const WHOLE_FORMS: Record<string, RowForm> = {
  'its whole chain': (chain) => ({ chain: chain.join(' <- ') }),
  'all its predecessors': (chain, place) => ({ chain: chain.slice(0, place) }),
};
const HOP_FORMS: Record<string, RowForm> = {
  'its successor': (chain, place) => ({ successor: chain[place + 1] ?? '' }),
  'its predecessor': (chain, place) => ({ predecessor: chain[place - 1] ?? '' }),
};

forEachStore((store) => {
  /** Each order has a chain of its own, and the nth feed brings the nth arrival of every chain. */
  async function expectLinkedLists(orders: number[][], form: RowForm) {
    const step = Math.floor(orders.length / store.scaled(orders.length));
    const cases = orders
      .filter((_, index) => index % step === 0)
      .map((order) => ({ order, chain: PLACES.map((place) => `O${order.join('')}-P${place}`) }));
    const feeds = PLACES.map((turn) =>
      delta(
        turn + 1,
        cases.flatMap(({ order, chain }) =>
          order.slice(turn, turn + 1).map((place) => ({ sku: chain[place], ...form(chain, place) })),
        ),
      ),
    );
    const catalog = await importFeeds(await store.open(), feeds);

    const expected = cases.flatMap(({ order, chain }) => {
      const present = chain.filter((_, place) => order.includes(place));
      return present.map((sku, index) => ({
        sku,
        predecessors: present.slice(0, index).slice(-1),
        successors: present.slice(index + 1, index + 2),
        current: present.slice(-1),
      }));
    });
    expect(await catalog.resolveMany(expected.map(({ sku }) => sku))).toMatchObject(expected);
  }

  test.for(Object.entries({ ...WHOLE_FORMS, ...HOP_FORMS }))(
    'a chain of 6 is linked in all 720 orders when each row gives %s',
    ([, form]) => expectLinkedLists(permutations(PLACES), form),
  );

  test.for(Object.entries(WHOLE_FORMS))(
    'two or more members may be missing, and the rest come in any order, when each row gives %s',
    ([, form]) =>
      expectLinkedLists(
        subsets(PLACES)
          .filter(({ length }) => length < 5)
          .flatMap(permutations),
        form,
      ),
  );

  test.for(Object.entries(WHOLE_FORMS))('so may one member, when each row gives %s', SLOW, ([, form]) =>
    expectLinkedLists(
      subsets(PLACES)
        .filter(({ length }) => length === 5)
        .flatMap(permutations),
      form,
    ),
  );

  test('a very long chain is answered from both ends, exported and checked', async () => {
    const length = store.scaled(10_000);
    const sku = (n: number) => `P${String(n).padStart(5, '0')}`;
    const records = Array.from({ length }, (_, n) => ({ sku: sku(n), predecessor: n === 0 ? '' : sku(n - 1) }));
    const catalog = await importFeeds(await store.open(), [delta(1, records)]);
    const last = sku(length - 1);

    const first = await catalog.show(sku(0));
    expect(first).toMatchObject({ successors: [sku(1)], current: [last], latest: [last] });
    expect(first.via).toHaveLength(length - 2);
    expect(first.family.members.map((member) => member.sku)).toEqual(records.map((record) => record.sku));
    expect(await catalog.resolve(last)).toMatchObject({ predecessors: [sku(length - 2)], successors: [] });
    expect((await collect(catalog.export())).map((product) => product.current)).toEqual(records.map(() => [last]));
    expect(await collect(catalog.problems())).toEqual([]);
    expect(await catalog.check()).toMatchObject({ ok: true, checked: length });
  });

  test('a very long loop is one loop', async () => {
    const length = store.scaled(10_000);
    const links = Array.from({ length }, (_, n) => ({ predecessor: `P${n}`, successor: `P${(n + 1) % length}` }));
    const catalog = await importFeeds(await store.open(), [delta(1, [...links, { sku: 'P7' }])]);

    const { current, loops } = await catalog.resolve('P0');
    expect(current).toEqual(['P7']);
    expect(loops.map((loop) => loop.length)).toEqual([length]);
  });

  test('a hub replaces thousands of numbers, and is replaced in one row', async () => {
    const olds = Array.from({ length: store.scaled(5000) }, (_, n) => `P${n}`).sort();
    const catalog = await importFeeds(await store.open(), [
      delta(1, [{ sku: 'Hub' }, ...olds.map((sku) => ({ sku, successor: 'Hub' }))]),
      delta(2, [{ sku: 'Next', predecessor: 'Hub' }]),
    ]);

    expect(await catalog.resolve('Hub')).toMatchObject({ predecessors: olds, successors: ['Next'] });
    expect(await catalog.resolve('P0')).toMatchObject({ via: ['Hub'], current: ['Next'] });
    expect(await collect(catalog.problems())).toMatchObject([{ kind: 'hub', sku: 'Hub' }]);
  });

  test('a ladder of splits and merges is not walked path by path', async () => {
    const rungs = 40;
    const records = Array.from({ length: rungs }, (_, n) =>
      ['L', 'R'].map((side) => ({ sku: `${side}${n}`, successor: [`L${n + 1}`, `R${n + 1}`] })),
    );
    const catalog = await importFeeds(await store.open(), [delta(1, records.flat())]);
    expect(await catalog.resolve('L0')).toMatchObject({
      successors: ['L1', 'R1'],
      current: ['L39', 'R39'],
      latest: ['L40', 'R40'],
    });
  });
});
