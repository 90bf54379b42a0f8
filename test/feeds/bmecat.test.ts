import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { priceOfRow } from '../../src/model/items/prices.ts';
import { root } from '../support/cli.ts';
import { article, bmecat, details, followup, group, inGroup, per, price, prices, tag } from './bmecat-files.ts';
import { failureOf, fileOf, readFeed } from './read-feed.ts';

const old = tag('ARTICLE_STATUS', '', 'type="old_article"');
const CATALOG = bmecat([
  group('7', 'Pumpen'),
  article('0042', details('Pumpe', old) + prices(price('12.50')) + followup('B,1', 'quantity="2"') + followup('C')),
  article('C', tag('ARTICLE_REFERENCE', tag('ART_ID_TO', 'D'), 'type="similar"')),
  inGroup('0042', '7'),
]);

test.each([
  ['1.2', CATALOG],
  ['2005', CATALOG.replaceAll('ARTICLE', 'PRODUCT').replaceAll('_AID', '_PID').replaceAll('ART_ID', 'PROD_ID')],
  ['a namespace prefix', CATALOG.replace(/<(\/?)(?=[A-Z])/g, '<$1b:')],
  ['a parameter entity', CATALOG.replace('?>', '?><!DOCTYPE BMECAT [<!ENTITY % udx SYSTEM "udx.dtd"> %udx;]>')],
  ['space before the declaration', `  ${CATALOG}`],
])('a catalog is read, with %s', async (_, text) => {
  const { feed, rows, error } = await readFeed(text);
  expect(error).toBeUndefined();
  expect(feed.header).toMatchObject({ source: 'Acme/main', time: Date.parse('2025-03-01T09:00Z'), full: true });
  expect(rows.map(({ sku, line, fields, links }) => ({ sku, line, fields, links }))).toEqual([
    {
      sku: '0042',
      line: 4,
      fields: {
        name: 'Pumpe',
        category: 'Pumpen',
        price: '12.5',
        currency: 'EUR',
        price_unit: '1',
        status: 'discontinued',
      },
      links: [
        { old: '0042', new: 'B,1', terms: { quantity: 2 } },
        { old: '0042', new: 'C' },
      ],
    },
    { sku: 'C', line: 5, fields: { alternative: 'D' }, links: [] },
  ]);
});

test('texts are in the default language, and details and features are attributes', async () => {
  const both = (name, eng, deu) => tag(name, eng, 'lang="eng"') + tag(name, deu, 'lang="deu"');
  const feature = both('FNAME', 'Length', 'Länge') + tag('FVALUE', 5) + tag('FVALUE', 8) + tag('FUNIT', 'mm');
  const texts = both('DESCRIPTION_SHORT', 'Bolt', 'Bolzen') + tag('DESCRIPTION_LONG', 'A <b>big</b> one', 'lang="eng"');
  const content = tag('ARTICLE_DETAILS', texts) + tag('ARTICLE_FEATURES', tag('FEATURE', feature));
  const [row] = (await readFeed(bmecat([article('A', content)]))).rows;
  expect(row.fields.name).toBe('Bolzen');
  expect(Object.fromEntries(row.attributes)).toEqual({ 'Long description': 'A big one', Länge: '5 mm; 8 mm' });
});

const tier = (amount, from) => price(amount, 'net_list', tag('LOWER_BOUND', from));
test.each([
  ['net_customer first', prices(price('3', 'nrp'), price('2'), price('1', 'net_customer')), '1'],
  ['then net_list', prices(price('3', 'nrp'), price('2')), '2'],
  ['then gros_list', prices(price('3', 'nrp'), price('2', 'gros_list')), '2'],
  ['then the first', prices(price('3', 'nrp'), price('2', 'udp_air')), '3'],
  ['per price unit', prices(price('30', 'net_list', tag('PRICE_BASE', tag('PRICE_UNIT_FACTOR', 12)))), '2.5'],
  ['the lowest tier', prices(tier('1', 100), tier('2', 9), tier('3', 10)), '2'],
  ["the catalog's currency", prices(price('1', 'net_list', tag('PRICE_CURRENCY', 'CHF')), price('2')), '2'],
  ['per order unit', per('100') + prices(price('1.1')), '0.011'],
  ['a whole result', per('0.1') + prices(price('10')), '100'],
  ['rounded', per('3') + prices(price('2')), '0.6666666667'],
  ['with its factor', prices(price('1.1', 'net_list', tag('PRICE_FACTOR', '.8'))), '0.88'],
])('price: %s', async (_, content, expected) => {
  const { rows } = await readFeed(bmecat([article('A', content)]));
  expect(rows.map((row) => priceOfRow(row).amount)).toEqual([expected]);
});

const only = (amount, territory, type = 'net_list') => price(amount, type, tag('TERRITORY', territory));
const inArea = (amount) => price(amount, 'net_list', tag('AREA_REFS', tag('AREA_IDREF', 'dach')));
test.each([
  ['its own', 'DE', prices(only('99', 'NL'), only('10', 'DE')), 0],
  ['before the type', 'DE', prices(only('99', 'NL', 'net_customer'), only('10', 'DE')), 0],
  ['before the dates', 'DE', prices(only('99', 'NL')) + prices(tag('VALID_START_DATE', '2025-04'), price('10')), 0],
  ['its first', 'DE NL', prices(only('99', 'NL'), only('10', 'DE')), 0],
  ['its country', 'DE-NW', prices(only('99', 'NL'), only('10', 'DE')), 0],
  ['an area', 'DE', prices(only('99', 'NL'), inArea('10')), 0],
  ['a price for all', '', prices(only('99', 'NL'), price('10')), 0],
  ['the only one', '', prices(only('10', 'NL')), 0],
  ['only a foreign one, with a note', 'DE', prices(only('10', 'NL')), 1],
  ['the first of several, with a note', '', prices(only('10', 'NL'), only('99', 'DE')), 1],
])('territory: %s', async (_, territories, content, notes) => {
  const more = territories.replace(/\S+/g, (territory) => tag('TERRITORY', territory));
  const areas = tag('AREAS', tag('AREA', tag('AREA_ID', 'dach') + tag('TERRITORIES', tag('TERRITORY', 'DE'))));
  const [row] = (await readFeed(bmecat([article('A', content)], { more, areas }))).rows;
  expect([row.fields.price, row.notes?.length]).toEqual(['10', notes]);
});

test('a negative price is rejected', async () => {
  const { rejected } = await readFeed(bmecat([article('A', prices(price('-5.00')))]));
  expect(rejected.map(({ cause }) => cause)).toEqual(['The price "-5" is negative.']);
});

test.each([
  [tag('CATALOG_ID', 'MAIN') + tag('SUPPLIER_IDREF', 'S1'), ['A>B'], 'B', undefined],
  [tag('CATALOG_ID', '245'), [], undefined, 'B (245)'],
  [tag('SUPPLIER_IDREF', 'S2'), [], undefined, 'B (S2)'],
])('a reference with %s', async (where, expected, alternative, kept) => {
  const reference = (type) => tag('ARTICLE_REFERENCE', tag('ART_ID_TO', 'B') + where, `type="${type}"`);
  const { rows, links } = await readFeed(bmecat([article('A', reference('followup') + reference('similar'))]));
  expect([links, rows[0].fields.alternative]).toEqual([expected, alternative]);
  expect(new Map(rows[0].attributes).get('Successor in another catalog')).toBe(kept);
});

test('a bad article is rejected with its line, as JSON that can be mended', async () => {
  const { rejected, skus } = await readFeed(
    bmecat([
      article('A', details('Bolt') + per('100') + prices(price('abc')) + followup('B', 'quantity="2"')),
      article(''),
      article('C', per('0') + prices(price('1'))),
      article('D'),
    ]),
  );
  expect(skus).toEqual(['D']);
  expect(rejected.map(({ sku, line }) => `${line} ${sku}`)).toEqual(['3 A', '4 null', '5 C']);
  const mended = await readFeed(String(rejected[0].original).replace('abc / 100', '0.5'));
  expect(mended).toMatchObject({ rows: [{ fields: { name: 'Bolt', price: '0.5' } }], links: ['A>B'] });
  expect(mended.rows[0].links[0].terms).toEqual({ quantity: 2 });
});

test('each of thousands of products gets its first group', async () => {
  const skus = Array.from({ length: 2000 }, (_, n) => `Ä${n}`);
  const maps = skus.flatMap((sku, n) => [inGroup(sku, `g${n % 300}`), inGroup(sku, 'other')]);
  const { rows } = await readFeed(bmecat([...skus.map((sku) => article(sku)), ...maps]));
  expect(rows.map(({ fields }) => fields.category)).toEqual(skus.map((_, n) => `g${n % 300}`));
});

test.each([
  ['an undefined entity', `${article('B', details('&x;'))}`, 'FEED_BROKEN'],
  ['a bare ampersand', `${article('B', details('a & b'))}\n${article('C', details('&amp;'))}`, 'FEED_BROKEN'],
  ['a wrong end tag', '<ARTICLE><SUPPLIER_AID>B</SUPPLIER_AID></ARTIKEL>', 'FEED_BROKEN'],
  ['a second transaction', '</T_NEW_CATALOG><T_NEW_CATALOG>', 'FEED_BROKEN'],
])('%s breaks the feed off at its line', async (_, record, code) => {
  const text = bmecat([article('A'), record], { doctype: '<!DOCTYPE BMECAT [<!ENTITY x "y">]>' });
  expect(await failureOf(text)).toMatchObject({ code, line: 4 });
});

test.each([
  ['nesting', '<X>'.repeat(101)],
  ['a text', article('B', details('x'.repeat(4_100_000)))],
  ['a comment', `<!--${'x'.repeat(4_100_000)}`],
  ['an attribute', `<X a="${'x'.repeat(4_100_000)}`],
  ['a record', article('B', '<X/>'.repeat(100_001))],
])('%s past its limit is refused', async (_, record) => {
  expect(await failureOf(bmecat([article('A'), record]))).toMatchObject({ code: 'LIMIT_EXCEEDED' });
});

test.each(['<!doctype html><p>No BMEcat here<br>', '<?xml version="1.0"?><items><item/></items>'])(
  '%s is not BMEcat',
  (text) => expect(readFeed(text)).rejects.toThrow('not BMEcat'),
);

test('a catalog and an update are not one feed', async () => {
  const files = [fileOf(CATALOG), fileOf(bmecat([], { kind: 'T_UPDATE_PRICES' }))];
  await expect(readFeed({ files })).rejects.toThrow('import each by itself');
});

const samples = join(root, '../shared/data/bmecat');
describe.skipIf(!existsSync(samples))("suppliers' files (skipped where their folder is absent)", () => {
  const laptop = {
    name: 'Apple MacBook Pro 13"',
    brand: 'Microsoft',
    price: '1499.5',
    currency: 'EUR',
    price_unit: '1',
    min_order: '1',
    lead_days: '2',
    ean: '8712670911213',
    mpn: 'MPN',
    alternative: '2000; ALT-1000',
  };
  const marker = { name: 'Klemmenmarkierung', brand: 'Weidmueller Group', ean: '4008190397111', mpn: '1609801044' };
  const slide = {
    ean: '4006209796856',
    mpn: '079685',
    brand: 'fischer',
    name: 'Schiebeschlitten SBS M8',
    category: 'Schiebeschlitten SBS',
    price: '17.779',
    currency: 'EUR',
    price_unit: '1',
    min_order: '8',
    order_multiple: '8',
  };
  test.each([
    ['WEI_BMECat_1609801044', { 1609801044: marker }],
    ['olivere-1.2-new_catalog', { 1000: laptop }],
    ['olivere-2005-new_catalog', { 1000: laptop }],
    ['olivere-1.2-update_products', { 1000: laptop, 2000: { status: 'discontinued' } }],
    ['olivere-1.2-update_prices', { 1000: { price: '1499.5', currency: 'EUR' } }],
    ['pilz-1.2-price-validity', { '079685': slide }],
  ])('%s', async (name, expected) => {
    const { rows, rejected, links, error } = await readFeed({ files: [join(samples, `${name}.xml`)] });
    expect({ rejected, links, error }).toEqual({ rejected: [], links: [], error: undefined });
    expect(Object.fromEntries(rows.map(({ sku, fields }) => [sku, fields]))).toEqual(expected);
    expect(rows[0]?.prices?.[0].isForUsualQuantity).toBe(name.endsWith('update_prices') || undefined);
  });
});
