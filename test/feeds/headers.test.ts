import { describe, expect, test } from 'vitest';
import { readFeed } from './read-feed.ts';

describe('headers by their words', () => {
  test.each([
    'Product Code;Product Description;Net Cost;Qty Avail',
    'Supplier Part #;Short Description;Your Price;Available Quantity',
    'ITEM_NBR;ITEMDESC;UNITCOST;QOH',
    'productId;productDesc;dealerPrice;stockLevel',
    'Mfr Part Number;Description;Price (ex VAT);Free Stock',
    'Materialnummer;Materialkurztext;EK-Preis netto;Verfügbarer Bestand',
    'Référence;Désignation;Prix unitaire HT;Quantité disponible',
    'Código;Descripción;Precio sin IVA;Existencias',
    'Codice articolo;Descrizione;Prezzo netto;Giacenza',
    'Artikelcode;Omschrijving;Inkoopprijs excl. BTW;Voorraad',
    'Артикул;Наименование;Цена, руб.;Остаток',
    'Symbol;Nazwa;Cena zakupu netto;Stan',
    'Model;Product;MSRP;Availability',
    'num. kat.;Titolo;DDP;Disponib.',
    'Art.Nr;Kurzbez.;Netto-VK;Verfügb.',
    'Item Code;Discription;Price 1;Quantitiy',
    'MODEL;AÇIKLAMA;LİSTE FİYATI;On hand (new)',
    'Cikkszám;Megnevezés;Nettó ár;Készlet',
  ])('%s', async (header) => {
    const { fields, rows, asked } = await readFeed(`${header}\nK1;Water pump;12,50;4\nK2;Hose clamp;3,00;0\n`);
    expect([fields, asked]).toEqual([['sku', 'name', 'price', 'quantity'], []]);
    expect(rows[0]).toMatchObject({
      sku: 'K1',
      fields: { name: 'Water pump', price: '12.5' },
      stock: [['default', 4]],
    });
  });

  test.each([
    'Replacement Product ID',
    'Recommended Replacement',
    'Migration Part Number',
    'New Item No.',
    'Ersatzartikel',
    'Remplacé par',
    'Nueva referencia',
    'Sostituito da',
    'Vervangen door',
    'Замена',
  ])('%s names the successor', async (header) => {
    expect(await readFeed(`sku,${header}\nK1,K2\n`)).toMatchObject({ links: ['K1>K2'], asked: [] });
  });

  test.each([
    'End-of-Sale Product Part Number,Replacement Product Part Number',
    'EOLProductID,MigrationProductId',
    'Superseded Part,Superseding Part',
    'From Part,To Part',
    'Ancienne référence,Nouvelle référence',
  ])('%s make a table of links', async (header) => {
    expect(await readFeed(`${header}\nK1,K2\n`)).toMatchObject({ links: ['K1>K2'], skus: [null], asked: [] });
  });

  test.each([
    ['Min Order Value', '10'],
    ['Pack Qty', '10'],
    ['Qty on Order', '10'],
    ['Qty Sold', '10'],
    ['Safety Stock', '10'],
    ['Stock value', '120.50'],
    ['Old price', '12.50'],
    ['Price Group', '3'],
    ['Net Weight', '1.50'],
    ['Customer Part No', 'C-17'],
    ['Replacement Cost Date', '2024-01-01'],
    ['New Product', 'Y'],
    ['Availability', '2-3 weeks'],
    ['Estado', 'Usado'],
    ['AR', '360'],
  ])('%s stays an attribute, and nothing is asked', async (header, cell) => {
    const { fields, asked } = await readFeed(`sku,name,${header}\nK1,Pump,${cell}\n`);
    expect([fields, asked]).toEqual([['sku', 'name', 'attribute'], []]);
  });

  test.each([
    ['Retail Price,Dealer Price', '9'],
    ['MSRP,Cost', '9'],
    ['List Price,Net Cost', '9'],
    ['UVP,EK', '9'],
    ['Retail,Customer Price', '9'],
    ['Price incl. VAT,Price excl. VAT', '9'],
    ['Prix TTC,Prix HT', '9'],
    ['Old price,Price', '9'],
    ['Price,Cost', '20'],
    ['RRP_INCGST,RRP_EXGST', '9'],
    ['UVP,VK', '9'],
    ['VK-Einheit,UVP', '9'],
    ['VK2,VK1', '9'],
  ])('of %s, the price is %s', async (headers, price) => {
    expect((await readFeed(`sku,${headers}\nK1,20.00,9.00\n`)).rows[0]?.fields.price).toBe(price);
  });

  test('values say which column holds the number', async () => {
    expect((await readFeed('No.,Code,Price\n1,K1,5\n2,K2,6\n')).skus).toEqual(['K1', 'K2']);
    expect((await readFeed('Item,Product ID,Price\n1,K1,5\n2,K2,6\n')).skus).toEqual(['K1', 'K2']);
    await expect(readFeed('No.,Price\n1,5\n2,6\n')).rejects.toMatchObject({ code: 'FEED_UNUSABLE' });
    expect((await readFeed('Code,Ref,Price\nK1,R1,5\n')).asked).toEqual(['sku: sku=Code | sku=Ref']);
  });

  test('amounts beside a currency are the price, unless they may be the value of the stock', async () => {
    expect((await readFeed('sku,PB1,Ccy\nK1,12.50,EUR\n')).rows[0]?.fields).toEqual({ price: '12.5', currency: 'EUR' });
    expect((await readFeed('sku,X,Amount\nK1,USD,12\n')).rows[0]?.fields).toEqual({ price: '12', currency: 'USD' });
    expect((await readFeed('sku,qty,Value,Currency\nK1,3,12.50,EUR\n')).rows[0]?.fields.price).toBeUndefined();
  });

  test('in records, a value that does not fit the words of its key stays an attribute', async () => {
    const { rows, links } = await readFeed('{"productCode":"K1","netCost":1.234,"replacement":true}');
    expect(rows).toMatchObject([{ sku: 'K1', fields: { price: '1.234' }, attributes: [['replacement', 'true']] }]);
    expect(links).toEqual([]);
  });
});

test("a lone column of stock that names a place is proposed as that warehouse's, unless there is a total", async () => {
  const { rows, asked } = await readFeed('sku,Stock Berlin\nK1,4\n');
  expect(rows[0]?.stock).toEqual([['Berlin', 4]]);
  expect(asked).toEqual(['stock: stock:Berlin=Stock Berlin | quantity=Stock Berlin | quantity=']);
  expect((await readFeed('sku,Stock,Stock Berlin\nK1,9,4\n')).rows[0]?.stock).toEqual([['default', 9]]);
});

test.each([
  ['sku,Design,Desc\nK1,Floral,Water pump', ['sku', 'attribute', 'name']],
  [`sku,Product,Product Descr\nK1,Water pump,${'It pumps. '.repeat(20)}`, ['sku', 'name', 'attribute']],
  ['sku,Hersteller-Art.-Nr.\nK1,M1', ['sku', 'mpn']],
])('the columns of %j', async (table, fields) => {
  expect((await readFeed(`${table}\n`)).fields).toEqual(fields);
});

test('a label with its text, and three letters alone, are headings', async () => {
  const { skus, feed } = await readFeed('sku,name,price\n,PLC,\nK1,Pump,5\nLegend:,A is for active,\n');
  expect([skus, feed.files[0]?.headings]).toEqual([['K1'], 2]);
});

test('section headings are skipped and counted, and a part without values is none', async () => {
  const { skus, rejected, feed } = await readFeed(
    'sku,name,price\nPUMPS,,\nK1,Pump,5\n,Hoses and clamps,\nK2,,\n3. Spare filters\nOil,Oil,Oil\nK3,Filter,2\n',
  );
  expect([skus, rejected, feed.files[0]?.headings]).toEqual([['K1', 'K2', 'K3'], [], 4]);
  expect((await readFeed('sku,name,price\nGASKET,Gasket,1\nHOSE,,\n')).skus).toEqual(['GASKET', 'HOSE']);
});

test.each([
  '# sku,Colour,price',
  '#"sku","Colour","price"',
  '# Made on Monday, at noon, by the ERP, for you\n# Fields: sku,Colour,price',
])('a header behind a comment mark: %j', async (header) => {
  const { rows, feed } = await readFeed(`${header}\nK1,red,5\n# sku,Colour,price\n`);
  expect(feed.files[0]?.columns.map(({ column }) => column)).toEqual(['sku', 'Colour', 'price']);
  expect(rows).toMatchObject([{ sku: 'K1', fields: { price: '5' } }]);
});
