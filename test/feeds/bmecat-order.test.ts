import { expect, test } from 'vitest';
import { isChange, Killed, openWatched } from '../catalog/watched-store.ts';
import { fileOf } from '../support/files.ts';
import { forEachStore } from '../support/stores.ts';
import { article, bmecat, details, followup, group, inGroup, price, prices, tag } from './bmecat-files.ts';
import { readFeed } from './read-feed.ts';
import { savedWorkbook } from './workbooks.ts';

const RECORDS = [
  group('1', 'Pumpen'),
  group('2', 'Filter'),
  article('A', details('Alte Pumpe') + prices(price('5')) + followup('B')),
  article('B', details('Neue Pumpe') + prices(price('6'))),
  inGroup('A', '1'),
  inGroup('B', '1'),
];
const GERMAN = bmecat(RECORDS);
const english = (date) =>
  bmecat([article('A', details('Old pump', tag('DESCRIPTION_LONG', 'Cast')) + prices(price('7')))], {
    language: 'eng',
    date,
  });
const UPDATE = bmecat(
  [
    article('N', details('Sieb'), 'mode="new"'),
    article('U', '', 'mode="new"'),
    ...[inGroup('N', '2'), inGroup('B', '2'), inGroup('U', '9')],
  ],
  { kind: 'T_UPDATE_PRODUCTS', date: '2025-03-02' },
);

test('of two languages as old, the larger file is the catalog, also behind a workbook of several sheets', async () => {
  const workbook = savedWorkbook({ Pumps: [['sku'], ['P']], Filters: [['sku'], ['F']] });
  const { rows } = await readFeed({ files: [workbook, english(undefined), GERMAN].map((content) => fileOf(content)) });
  expect(rows.flatMap(({ fields }) => fields.name ?? [])).toEqual(['Alte Pumpe', 'Neue Pumpe']);
});

test('an update that names no group reads the list of feeds only to find missing updates', async () => {
  let lists = 0;
  const catalog = await openWatched(':memory:', {
    before: (method, [kind]) => (lists += Number(method === 'listRecords' && kind === 'feed')),
  });
  await catalog.import(fileOf(GERMAN));
  lists = 0;
  await catalog.import(fileOf(bmecat([article('A', prices(price('8')))], { kind: 'T_UPDATE_PRICES' })));
  expect(lists).toBe(1);
});

forEachStore((store) => {
  /** Each list is one feed. */
  async function imported(...feeds: string[][]) {
    const catalog = await store.open();
    const reports = [];
    for (const texts of feeds) reports.push(await catalog.import(texts.map((text) => fileOf(text))));
    return { catalog, reports, product: async (sku) => (await catalog.show(sku)).product };
  }

  async function expectTranslated({ catalog, product }) {
    expect(await product('A')).toMatchObject({ name: 'Alte Pumpe', price: '5', category: 'Pumpen' });
    expect((await product('A')).attributes).toEqual({ 'Name (en)': 'Old pump', 'Long description (en)': 'Cast' });
    expect(await product('B')).toMatchObject({ status: 'active', price: '6' });
    expect((await catalog.resolve('A')).current).toEqual(['B']);
  }

  const [LATER, AS_OLD] = [english('2025-03-05'), english(undefined)];
  test.each([
    ['after', [[GERMAN], [LATER]]],
    ['before, and again', [[LATER], [GERMAN], [LATER]]],
    ['before, and as old', [[AS_OLD], [GERMAN]]],
    ['in the same feed', [[LATER, GERMAN]]],
  ])('a second language adds only texts: %s', async (_, feeds) => {
    const result = await imported(...feeds);
    await expectTranslated(result);
    expect(result.reports[2]?.run ?? 'repeated').toBe('repeated');
  });

  test('a catalog that is killed at any write is unfinished until its early translation is right', async () => {
    const states = new Set<string>();
    for (let writes = 0; !states.has('finished'); writes += store.kind.effort < 1 ? 5 : 1) {
      const url = await store.url();
      const catalog = await store.open(url);
      await catalog.import([fileOf(LATER)]);
      let left = writes;
      const dying = await openWatched(url, {
        before(method) {
          if (isChange(method)) left--;
          if (left < 0) throw new Killed();
        },
      });
      await dying.import([fileOf(GERMAN)]).catch((error) => expect(error).toBeInstanceOf(Killed));
      const state = (await catalog.feeds())[1]?.state ?? 'absent';
      states.add(state);
      if (state === 'unfinished') expect(await catalog.import([fileOf(GERMAN)])).toMatchObject({ run: 'continued' });
      if (state === 'absent') continue;
      await expectTranslated({ catalog, product: async (sku) => (await catalog.show(sku)).product });
    }
    expect([...states]).toEqual(['absent', 'unfinished', 'finished']);
  });

  test('undoing a translation that was read again does not bring its first reading back', async () => {
    const { catalog, product } = await imported([LATER], [GERMAN]);
    expect(await catalog.undo(3)).toMatchObject({ restored: null });
    expect(await product('A')).toMatchObject({ name: 'Alte Pumpe', attributes: {} });
    expect(await catalog.import([fileOf(LATER)])).toMatchObject({ run: 'undone' });
  });

  test('two languages that are imported at once', async () => {
    const result = await imported();
    await Promise.all([LATER, GERMAN].map((text) => result.catalog.import([fileOf(text)])));
    await expectTranslated(result);
  });

  test.each([
    ['a new version', { language: 'eng', version: '2.0' }],
    ['the same language under another code', { language: 'ger' }],
  ])('%s is a full feed', async (_, header) => {
    const { product } = await imported([GERMAN], [bmecat([article('A')], { ...header, date: '2025-04-01' })]);
    expect((await product('B')).status).toBe('discontinued');
  });

  test.each([
    ['after', [[GERMAN], [UPDATE]]],
    ['before', [[UPDATE], [GERMAN]]],
    ['between', [[GERMAN.replace('Filter', 'Alt').replace('2025-03', '2025-01')], [UPDATE], [GERMAN]]],
  ])("an update's groups have the catalog's names: %s", async (_, feeds) => {
    const { product } = await imported(...feeds);
    expect(await product('N')).toMatchObject({ name: 'Sieb', category: 'Filter' });
    expect(await product('B')).toMatchObject({ name: 'Neue Pumpe', price: '6', category: 'Filter' });
    expect(await product('U')).toMatchObject({ category: null, attributes: { 'Catalog group': '9' } });
  });

  test('a held catalog names the groups of a later update once it is let in', async () => {
    const older = bmecat(
      Array.from({ length: 12 }, (_, n) => article(`OLD${n}`)),
      { date: '2025-01-01' },
    );
    const { catalog, reports, product } = await imported([older], [GERMAN], [UPDATE]);
    expect(reports[1].held).toBe(true);
    await catalog.finish(reports[1].feed);
    expect(await product('N')).toMatchObject({ category: 'Filter' });
  });

  test('a price on request ends the earlier one', async () => {
    const update = bmecat([article('A', prices(price('0', 'on_request')))], { kind: 'T_UPDATE_PRICES' });
    const { product } = await imported([GERMAN], [update]);
    expect(await product('A')).toMatchObject({ name: 'Alte Pumpe', price: null });
  });

  test('the report notes a translation, and a successor in another catalog', async () => {
    const foreign = GERMAN.replace('</ART_ID_TO>', `</ART_ID_TO>${tag('CATALOG_ID', '245')}`);
    const { reports } = await imported([foreign], [LATER]);
    expect(reports).toMatchObject([
      { notices: [{ kind: 'reading', sku: 'A', line: 5, message: expect.stringContaining('"B (245)"') }] },
      { full: false, notices: [{ kind: 'reading', message: expect.stringContaining('translation (en)') }] },
    ]);
  });
});
