import { expect, test } from 'vitest';
import { delta, importFeeds, type PlainRecord } from '../../support/dated-feed.ts';
import { Dice } from '../../support/dice.ts';
import { collect } from '../../support/snapshot.ts';
import { forEachStore, type TestStore } from '../../support/stores.ts';
import { putAll } from '../writes.ts';

/** `Ab` is a link from A to b. Capitals are products. */
const FAMILIES = {
  gap: 'Ab bc cD De',
  split: 'AB Ac cD',
  merge: 'Ax Bx xC',
  diamond: 'Ax Ay xB yB',
  'loop of gaps': 'Ax xy yx yB',
  'loop through a gap': 'Ax xA xB',
};

/** A tree whose links point either way, so it splits and merges, but has no shortcut or loop. */
function randomFamily(seed: number): string {
  const dice = new Dice(seed);
  const members = [...'abcdefgh'].map((letter) => (dice.chance(60) ? letter.toUpperCase() : letter));
  const links = members.slice(1).map((member, n) => dice.shuffled([member, members[dice.between(0, n)]]).join(''));
  return links.join(' ');
}

function recordsOf(links: string, prefix = ''): PlainRecord[] {
  return [
    ...[...new Set(links.match(/[A-Z]/g))].map((letter) => ({ sku: prefix + letter, name: 'Part' })),
    ...links.split(' ').map(([old, next]) => ({ predecessor: prefix + old, successor: prefix + next })),
  ];
}

function defineTests(store: TestStore) {
  async function viewOf(url: string, columns = 'sku, successor') {
    const rows = await store.kind.query(url, `SELECT ${columns} FROM partline_successors`);
    return rows.map((row) => row.join('>')).sort();
  }

  async function imported(records: PlainRecord[]) {
    const url = await store.url();
    return { url, catalog: await importFeeds(await store.open(url), [delta(1, records)]) };
  }

  test('partline_successors gives each product the successors that the catalog does', async () => {
    const random = Array.from({ length: 40 }, (_, seed) => [`seed ${seed}`, randomFamily(seed)]);
    const families = [...Object.entries(FAMILIES), ...random];
    const { url, catalog } = await imported(families.flatMap(([name, links]) => recordsOf(links, `${name} É`)));
    const products = await collect(catalog.export());
    const ids = new Map(products.map(({ sku, id }) => [sku, id]));
    const expected = products.flatMap(({ sku, id, successors }) =>
      successors.map((next) => [sku, next, sku.toLowerCase(), next.toLowerCase(), id, ids.get(next)].join('>')),
    );
    expect(expected.length).toBeGreaterThan(families.length);
    expect(await viewOf(url, 'sku, successor, sku_key, successor_key, id, successor_id')).toEqual(expected.sort());
  });

  test.for([
    ['keeps a shortcut', 'AB BC Ax xC', ['A>B', 'A>C', 'B>C']],
    ['treats a link in a loop like any other', 'AB BC CB CD', ['A>B', 'B>C', 'C>B', 'C>D']],
  ] as const)('unlike the catalog, it %s', async ([, links, rows]) => {
    expect(await viewOf((await imported(recordsOf(links))).url)).toEqual(rows);
  });

  test('it bridges a long gap', async () => {
    const links = Array.from({ length: 900 }, (_, n) => ({ predecessor: `p${n}`, successor: `p${n + 1}` }));
    const { url } = await imported([{ sku: 'p0' }, { sku: 'p900' }, ...links]);
    expect(await viewOf(url)).toEqual(['p0>p900']);
  });

  test('it follows only the links that count today', async () => {
    const { url } = await imported([{ sku: 'C' }]);
    await putAll(await store.openRaw(url), [
      { sku: 'A', to: ['C'], from: '2001-01-01' },
      { sku: 'B', to: ['C'], from: '2999-01-01' },
    ]);
    expect(await viewOf(url)).toEqual(['A>C']);
  });
}

forEachStore(defineTests, (kind) => kind.query);
