import { expect, test } from 'vitest';
import type { Catalog } from '../../src/index.ts';
import { numberKindOf } from '../../src/model/numbers/number-headers.ts';
import { FULL, send } from '../sources/files.ts';
import { delta, full, importFeed } from '../support/dated-feed.ts';
import { fileOf } from '../support/files.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { readFeed } from './read-feed.ts';

const EAN = '4006381333931';
const fieldsOf = async (text: string, options = {}) => (await readFeed(text, options)).rows[0]?.fields;
const numbersOf = async (catalog: Catalog, sku = 'A') =>
  (await catalog.show(sku)).product?.numbers.map(({ kind, number }) => `${kind} ${number}`);

test.each([
  ['ean', 'EAN13|EAN-Code|GTIN-14|UPC|Barcode|Variant Barcode|GTIN, UPC, EAN, or ISBN|Kod kreskowy|Kod EAN'],
  ['oe', 'OE|OEM No.|OE-Nummer|OE Numbers|OE 2|OE Number 3|Cross Reference|Vergleichsnummer|Numer OE|OEM Part Number'],
  ['mpn', 'MPN|Manufacturer Part Number|Mfr Part No|Mfr Part #|Herstellernummer|Manufacturer number'],
  ['alternative', 'Alternatives|Alternative Number|Substitute|Zamiennik 2'],
  [undefined, 'Manufacturer|Part Number|Number|Code|Original|Buyer number|Bean'],
])('the headers of %s', (kind, headers) => {
  for (const header of headers.split('|')) expect([header, numberKindOf(header)]).toEqual([header, kind]);
});

test.each([
  ['ean', '4 006381-333931', EAN],
  ['ean', `'036000291452|="${EAN}"`, `036000291452; ${EAN}`],
  ['ean', `${EAN}.0`, EAN],
  ['ean', '2,000,000,001,180', '2000000001180'],
  ['ean', '96.385.074', '96385074'],
  ['ean', `${EAN} 96385074`, `${EAN}; 96385074`],
  ['ean', '4.01E+12; 4,00638E+12; 123; 0000000000000; soon', undefined],
  ['oe', 'A1;B2|C3,D4\nE5 / F6/7', 'A1; B2; C3; D4; E5; F6/7'],
  ['oe', '06A121011,06A121012', '06A121011; 06A121012'],
  ['oe', '06A 121 011; 06A121011', '06A121011'],
  ['oe', `n/a; -; 0; Bosch; ${'1'.repeat(101)}`, undefined],
  ['mpn', 'M8x1,25', 'M8x1,25'],
  ['alternative', 'yes', undefined],
  ['alternative', '(none)', null],
] as const)('the %s cell %j', async (kind, cell, list) => {
  expect(await fieldsOf(`sku,${kind}\nA,"${cell.replaceAll('"', '""')}"\n`)).toEqual({ [kind]: list });
});

test('columns of one kind add up, and stay attributes', async () => {
  const [row] = (await readFeed('sku,OE 1,OE 2,OEM\nA,X2,X1,(none)\n')).rows;
  expect(row?.fields).toEqual({ oe: 'X1; X2' });
  expect(row?.attributes?.map(([name]) => name)).toEqual(['OE 1', 'OE 2', 'OEM']);
  expect(await fieldsOf('sku,OE\nA,X1\n', { attributes: ['OE'] })).toEqual({});
});

test('other numbers choose neither the SKU column nor the header line', async () => {
  await expect(readFeed(`EAN,name\n${EAN},Pump\n`)).rejects.toMatchObject({ code: 'FEED_UNUSABLE' });
  expect(await fieldsOf(`EAN,name\n${EAN},Pump\n`, { map: { sku: 'EAN' } })).toEqual({ name: 'Pump' });
  expect((await readFeed('sku,kind,quality,\nA,part,OEM,\n')).skus).toEqual(['A']);
});

test.each([
  `{"sku":"A","ean":${EAN},"oe":["X1",3.50]}`,
  `{"sku":"A","oe":"X1","attributes":{"GTIN":"${EAN}","OE numbers":[3.50],"MPN":{"make":"VW1"}}}`,
  `{"sku":"A","numbers":[{"kind":"ean","number":"${EAN}"},{"kind":"oe","number":"X1; 3.50"}],"attributes":{"OE":"X9"}}`,
  `Handle,Option1 Value,Variant SKU,Variant Barcode,OE\npump,Default,A,'${EAN},X1|3.50`,
  `Type,SKU,Published,In stock?,"GTIN, UPC, EAN, or ISBN",Attribute 1 name,Attribute 1 value(s)\nsimple,A,1,1,${EAN},OE,"X1, 3.50"`,
  `sku,product_online,additional_attributes\nA,1,"color=red,ean=${EAN},oe_number=X1|3.50,size=2"`,
])('numbers are read from %s', async (text) => {
  const fields = await fieldsOf(`${text}\n`);
  expect([fields?.ean, fields?.oe, fields?.mpn]).toEqual([EAN, '3.50; X1', undefined]);
});

test('BMEcat gives details and similar articles', async () => {
  const xml = `<BMECAT version="1.2"><HEADER/><T_NEW_CATALOG><ARTICLE><SUPPLIER_AID>A</SUPPLIER_AID><ARTICLE_DETAILS>
    <EAN>${EAN}</EAN><SUPPLIER_ALT_AID>A-1</SUPPLIER_ALT_AID><MANUFACTURER_AID>M1</MANUFACTURER_AID></ARTICLE_DETAILS>
    <ARTICLE_REFERENCE type="similar"><ART_ID_TO>B</ART_ID_TO></ARTICLE_REFERENCE></ARTICLE></T_NEW_CATALOG></BMECAT>`;
  const [row] = (await readFeed(xml)).rows;
  expect(row?.fields).toEqual({ ean: EAN, mpn: 'M1', alternative: 'A-1; B' });
  expect(await fieldsOf(`${row?.original}\n`)).toEqual(row?.fields);
});

forEachStore((store) => {
  test('rows of one SKU add up, and a later feed of the source replaces them', async () => {
    const catalog = await store.open();
    await send(catalog, 1, 'acme', 'sku,name / A,Pump');
    const report = await send(catalog, 2, 'acme', 'sku,OE,Ref / A,X1,M1 / A,X2,M2 / A,X3,M3', { map: { mpn: 'Ref' } });
    expect(report).toMatchObject({ updated: 3, notices: [] });
    expect(await numbersOf(catalog)).toEqual(['oe X1', 'oe X2', 'oe X3', 'mpn M1', 'mpn M2', 'mpn M3']);
    await send(catalog, 4, 'acme', 'sku,OE,MPN / A,X4,', FULL);
    expect(await send(catalog, 3, 'acme', 'sku,OE / A,X5')).toMatchObject({ outranked: 1 });
    expect(await numbersOf(catalog)).toEqual(['oe X4']);
    await importFeed(catalog, full(5, [{ sku: 'A', attributes: {} }]));
    expect(await numbersOf(catalog)).toEqual([]);
  });

  test('sources add up, and only a correction hides their numbers', async () => {
    const catalog = await store.open();
    const shown = async () =>
      (await catalog.show('A')).provenance.filter(({ field }) => field === 'oe').map(({ shown }) => shown);
    await send(catalog, 1, 'acme', 'sku,OE / A,X1');
    expect(await send(catalog, 3, 'bolt', 'sku,OE / A,X2')).toMatchObject({ updated: 1, overruled: 0 });
    expect(await send(catalog, 2, 'acme', 'sku,OE / A,X1')).toMatchObject({ unchanged: 1, outranked: 0 });
    expect([await numbersOf(catalog), await shown()]).toEqual([
      ['oe X1', 'oe X2'],
      [true, true],
    ]);

    await catalog.correct('A', { set: { oe: 'X4, X3' }, why: 'checked' });
    expect([await numbersOf(catalog), await shown()]).toEqual([
      ['oe X3', 'oe X4'],
      [false, false],
    ]);
    expect(await send(catalog, 4, 'bolt', 'sku,OE / A,X2')).toMatchObject({ corrected: 1 });
    await catalog.correct('A', { set: { oe: '(none)' }, why: 'checked' });
    expect(await numbersOf(catalog)).toEqual([]);
    await expect(catalog.correct('A', { set: { ean: '12' }, why: 'typo' })).rejects.toThrow('says nothing');
  });

  test('a stock feed with an EAN column keeps no product alive', async () => {
    const catalog = await store.open();
    await send(catalog, 1, 'acme', 'sku,price / A,1 / B,1', FULL);
    await send(catalog, 2, 'depot', `sku,EAN,quantity / A,${EAN},0`, FULL);
    await send(catalog, 3, 'acme', 'sku,price / B,1', FULL);
    expect(await catalog.resolve('A')).toMatchObject({ state: 'discontinued' });
  });

  test('the number without its prefix is no field', async () => {
    const catalog = await store.open();
    const report = await send(catalog, 1, 'acme', 'sku,name / a,Pump / A,Pump', { prefix: 'X-' });
    expect(JSON.stringify([report, (await catalog.show('X-A')).provenance])).not.toContain('bare');
  });

  test('both exports read back, corrections included', async () => {
    const catalog = await store.open();
    await importFeed(catalog, delta(1, [{ sku: 'A', EAN, OE: ['X1', 'X2'], MPN: 'M1', stock: { a: 1, b: 2 } }]));
    await catalog.correct('A', { set: { mpn: '(none)', alternative: 'B' }, why: 'checked' });
    const products = await collect(catalog.export());
    for (const text of [`${JSON.stringify(products[0])}\n`, (await collect(catalog.exportCsv())).join('')]) {
      const copy = await store.open();
      await copy.import(fileOf(text));
      const { numbers, attributes } = (await copy.show('A')).product ?? {};
      expect({ numbers, attributes }).toEqual({ numbers: products[0]?.numbers, attributes: products[0]?.attributes });
    }
  });
});

test('a CSV export without columns for numbers gives those among its attributes', async () => {
  expect(await fieldsOf(`partline_id,sku,attribute:EAN\n1,A,${EAN}\n`)).toEqual({ ean: EAN });
});
