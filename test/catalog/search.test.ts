import { expect, test } from 'vitest';
import { delta, importFeeds } from '../support/dated-feed.ts';
import { Dice } from '../support/dice.ts';
import { forEachStore } from '../support/stores.ts';
import { openCounted } from './watched-store.ts';

forEachStore((store) => {
  async function searching(records, ...later) {
    const catalog = await importFeeds(await store.open(), [delta(1, records), ...later]);
    return { catalog, found: async (text, options?) => (await catalog.search(text, options)).map(({ sku }) => sku) };
  }
  const named = (names) => Object.entries(names).map(([sku, name]) => ({ sku, name }));

  test('words are found in any order, by their beginnings, and without accents', async () => {
    const { found } = await searching(
      named({
        A: 'Water pump, heavy duty',
        B: 'Water pump',
        C: 'Pumping station',
        D: 'Ölfilter groß',
        E: 'Brick  2 x  4',
        F: 'Łożysko kulkowe',
        G: 'Brick 1 x 6',
      }),
    );
    expect(await found('pump')).toEqual(['B', 'A', 'C']);
    expect(await found(' PUMP wat')).toEqual(['B', 'A']);
    expect(await found('duty, pump')).toEqual(['A']);
    expect(await found('brick 2x4')).toEqual(['E']);
    for (const text of ['olfilter', 'Oelfilter', 'ölf gross']) expect(await found(text)).toEqual(['D']);
    expect(await found('lozysko')).toEqual(['F']);
    expect(await found('ump')).toEqual([]);
    expect(await found('pump brick')).toEqual([]);
  });

  test('numbers are found in any punctuation, and from any group on; the whole number comes first', async () => {
    const { found } = await searching([
      ...named({ 'WP-1100': 'Pump', 'WP-11': 'Pump', 'AL-090': 'Alternator', X: 'Hose 1100 mm', 1100: 'Clip' }),
      { sku: 'BK-1', ean: '4006381333931', oe: '1K0 615 301' },
    ]);
    expect(await found('wp11')).toEqual(['WP-11', 'WP-1100']);
    expect(await found('w.p 1100')).toEqual(['WP-1100']);
    expect(await found('1100')).toEqual(['1100', 'WP-1100', 'X']);
    for (const text of ['AL-0', 'al09', '090']) expect(await found(text)).toEqual(['AL-090']);
    for (const text of ['04006381333931', '400638', '1k0615301', '615 301'])
      expect(await found(text)).toEqual(['BK-1']);
  });

  test('digits inside a number, a word inside a compound, and a brand with a word fill a short page', async () => {
    const { catalog, found } = await searching([
      { sku: '0986452041', name: 'Ölfilter', brand: 'Bosch' },
      { sku: 'W 712/75', name: 'Filtr oleju', brand: 'MANN', oe: '1K0 615 301 AA' },
      { sku: 'PU-1', name: 'Wasserpumpe', brand: 'Mann', successor: 'P316520-48161-2' },
      { sku: 'PU-2', name: 'Pumpe, gross', ean: '4006381333931' },
      { sku: 'F-1', name: 'Filter housing' },
    ]);
    const expected = {
      452041: ['0986452041'],
      '45 20 41': ['0986452041'],
      '6381333': ['PU-2'],
      '0615-30': ['W 712/75'],
      '48161-2': ['P316520-48161-2'],
      pumpe: ['PU-2', 'PU-1'],
      filter: ['F-1', '0986452041'],
      'mann filtr': ['W 712/75'],
      'pumpe mann': ['PU-1'],
      'bosch filter': ['0986452041'],
      mann: ['PU-1', 'W 712/75'],
      // A few characters count only where a group begins.
      48: ['P316520-48161-2'],
      520: [],
      'bosch pumpe': [],
    };
    for (const [text, skus] of Object.entries(expected)) expect([text, await found(text)]).toEqual([text, skus]);
    const [first] = await catalog.search('pumpe', { limit: 1 });
    expect(await found('pumpe', { after: first.cursor })).toEqual(['PU-1']);
  });

  test('a known number is not looked for inside others, on any page', async () => {
    const { catalog, found } = await searching(['452041', '0986452041', '0986-452041'].map((sku) => ({ sku })));
    expect(await found('452041')).toEqual(['452041', '0986-452041']);
    const [first] = await catalog.search('452041', { limit: 1 });
    expect(await found('452041', { after: first.cursor })).toEqual(['0986-452041']);
  });

  test('a match has its current number and stock, be it archived or only mentioned', async () => {
    const { catalog } = await searching([
      { sku: 'OLD-1', name: 'Pump', status: 'discontinued', successor: 'NEW-1' },
      { predecessor: 'OLD-0', successor: 'OLD-1' },
      { sku: 'NEW-1', stock: { Lyon: 4, Graz: 0 } },
      ...['A', 'B'].map((sku) => ({ sku, successor: 'Old-77' })),
    ]);
    await catalog.archive({ before: '2021-01-01' });
    const replaced = { current: ['NEW-1'], currentStock: [{ sku: 'NEW-1', warehouse: 'Lyon', quantity: 4 }] };
    const cursor = expect.any(String);
    expect(await catalog.search('old')).toEqual([
      { sku: 'OLD-0', state: 'mentioned', ...replaced, cursor },
      expect.objectContaining({ sku: 'OLD-1', state: 'archived', name: 'Pump', ...replaced }),
      { sku: 'Old-77', state: 'mentioned', current: [], currentStock: [], cursor },
    ]);
    for (const text of ['old-77', '77']) expect(await catalog.search(text)).toMatchObject([{ sku: 'Old-77' }]);
  });

  test('a renamed or undone product is found by what it is now', async () => {
    const { catalog, found } = await searching(named({ A: 'Pump' }), delta(2, named({ A: 'Valve', 'B-1': 'Pump' })));
    expect([await found('pump'), await found('valve')]).toEqual([['B-1'], ['A']]);
    await catalog.undo(2);
    expect([await found('pump'), await found('valve'), await found('b1')]).toEqual([['A'], [], []]);
    expect(await catalog.check()).toMatchObject({ ok: true, damaged: 0 });
  });

  test('pages give each match once, in the order of one long page', async () => {
    const dice = new Dice(1);
    const words = ['pump', 'pumps', 'pulley', 'steel', 'steering'];
    const records = Array.from({ length: 330 }, (_, at) => ({
      sku: `${dice.pick(['PU-', 'pu', 'X-PU', 'Y'])}${at}`,
      name: `${dice.several(1, 3, () => dice.pick(words)).join(' ')} ${at % 10 ? 'plain' : 'rare'}`,
      ...(at % 5 === 0 && { successor: 'PU-HUB' }),
    }));
    const { catalog, found } = await searching(records);
    const has = (record, start) => record.name.split(' ').some((word) => word.startsWith(start));
    const expected = {
      pu: [...records.filter((one) => /pu/i.test(one.sku) || has(one, 'pu')), { sku: 'PU-HUB' }],
      'pla pump': records.filter((one) => has(one, 'pla') && has(one, 'pump')),
      'rare steer': records.filter((one) => has(one, 'rare') && has(one, 'steer')),
    };
    for (const [text, matching] of Object.entries(expected)) {
      const all = await found(text, { limit: 1000 });
      expect(all.toSorted()).toEqual(matching.map(({ sku }) => sku).sort());
      const limit = Math.ceil(all.length / 4);
      const paged = await catalog.search(text, { limit });
      for (let page = 1; page <= 4; page++)
        paged.push(...(await catalog.search(text, { limit, after: paged.at(-1).cursor })));
      expect(paged.map(({ sku }) => sku)).toEqual(all);
    }
  });

  test('common words that few names share are compared in the index', async () => {
    const kinds = ['Brass bolt', 'Brass bolt', 'Steel pump'];
    const names = Array.from({ length: 1000 }, (_, at) => kinds[at % kinds.length]);
    const shared = {
      7: 'Brass pump',
      503: 'Pump brass',
      999: 'Brass pumpkin',
      4: 'Brass pump and valve',
      5: 'Brassy pumps',
    };
    const { catalog, during } = await openCounted(await store.url());
    await importFeeds(catalog, [delta(1, named({ ...names, ...shared }))]);

    const { result, itemsRead } = await during(() => catalog.search('pump brass'));

    expect(result.map(({ sku }) => sku)).toEqual(['503', '7', '999', '4', '5']);
    expect(itemsRead).toBeLessThan(200);
  });

  test('no text is a pattern, and a long one or a foreign cursor is refused', async () => {
    const { catalog, found } = await searching(named({ 'P%': 'Seal "A" OR pump*', Q: 'Valve', '%%': 'Odd' }));
    expect(await found('"seal" OR (pump*)')).toEqual(['P%']);
    expect(await found('%')).toEqual(['%%']);
    for (const text of ['', ' ', '_', '.*', '\0', '\ud800', "'; --", 'valve OR seal', '\\', 'ж'.repeat(300)]) {
      expect(await found(text)).toEqual([]);
    }
    await expect(found('x'.repeat(301))).rejects.toThrow('at most 300 characters');
    await expect(catalog.search('p', { after: 'what' })).rejects.toMatchObject({ option: 'after' });
  });

  test('names are listed without regard to accents', async () => {
    const { catalog } = await searching(named({ 1: 'Zange', 2: 'Łożysko', 3: 'Ärmel', 4: 'Bolzen', 5: 'Mutter' }));
    const { products } = await catalog.list({ sort: 'name' });
    expect(products.map(({ name }) => name)).toEqual(['Ärmel', 'Bolzen', 'Łożysko', 'Mutter', 'Zange']);
  });

  test('facets count what lists would give', async () => {
    const catalog = await importFeeds(await store.open(), [
      delta(1, [
        { sku: 'A', category: 'Cooling', type: 'kit', stock: { Lyon: 1, Graz: 0 } },
        { sku: 'B', category: 'cooling', stock: { Lyon: 2 } },
      ]),
    ]);
    expect(await catalog.facets()).toEqual({
      categories: [{ name: 'Cooling', products: 2 }],
      types: [{ name: 'kit', products: 1 }],
      warehouses: [{ name: 'Lyon', products: 2 }],
    });
    expect(await catalog.facets({ type: 'KIT', source: 'acme' })).toMatchObject({ categories: [{ products: 1 }] });
  });

  test("the last release's cursors go on by SKU, and are refused by name, whose order has changed", async () => {
    const catalog = await importFeeds(await store.open(), [delta(1, [{ sku: 'A', name: '10' }, { sku: 'B' }])]);
    const old = (text) => Buffer.from(text).toString('base64url');
    expect((await catalog.list({ after: old('sku\0a\0') })).products).toMatchObject([{ sku: 'B' }]);
    await expect(catalog.list({ sort: 'name', after: old('name\0a\x0010') })).rejects.toMatchObject({
      option: 'after',
    });
  });
});
