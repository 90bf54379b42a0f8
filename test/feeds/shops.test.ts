import { expect, test } from 'vitest';
import { readFeed } from './read-feed.ts';

async function products(lines, options = {}) {
  const { rows, rejected } = await readFeed(`${lines.join('\n')}\n`, options);
  return [
    ...rows.map(({ sku, fields, stock }) => ({ sku, ...fields, stock: stock?.[0]?.[1] })),
    ...rejected.map(({ line }) => line),
  ];
}

test.each([
  'Handle,Title,Body (HTML),Product Category,Type,Published,Option1 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Price,Image Src,Price / International,Status',
  'URL handle,Title,Description,Product category,Type,Published on online store,Option1 value,SKU,Inventory tracker,Inventory quantity,Price,Product image URL,Price / International,Status',
])('Shopify: %s', async (header) => {
  const belt = { name: 'Belt', category: 'Engine', type: 'V-belt', status: 'discontinued' };
  expect(
    await products([
      header,
      "belt,Belt,<p>x</p>,Engine,V-belt,TRUE,S,'0042,shopify,5,10.00,a.jpg,99,archived",
      'belt,,,,,,L,B-L,shopify,0,12.50,,,',
      'belt,,,,,,,,,,,b.jpg,,',
      'pump,Pump,,,,FALSE,Default Title,P,,0,7.00,,,active',
      'hose,Hose,,,,FALSE,Default Title,H,,,1.00,,,draft',
      'clip,Clip,,,,TRUE,Default Title,,,0,1.00,,,active',
    ]),
  ).toEqual([
    { sku: '0042', ...belt, price: '10', stock: 5 },
    { sku: 'B-L', ...belt, price: '12.5', stock: 0 },
    { sku: 'P', name: 'Pump', price: '7', status: 'active' },
    { sku: 'H', name: 'Hose', price: '1', status: 'discontinued' },
    7,
  ]);
});

test('WooCommerce', async () => {
  const category = 'Engine > Belts, chains';
  expect(
    await products([
      'ID,Type,SKU,Name,Published,Description,In stock?,Stock,Sale price,Regular price,Categories,Parent',
      '1,variable,,Belt,1,x,1,9,,,"Engine > Belts\\, chains",',
      '2,variation,B-S,Belt - S,1,,1,parent,8,10,,id:1',
      '3,variation,B-L,Belt - L,0,,0,,,12,,id:1',
      "4,simple,P,'+Pump,'-1,,backorder,'-2,,7,Pumps,",
    ]),
  ).toEqual([
    { sku: 'B-S', name: 'Belt - S', category, price: '10', status: 'active' },
    { sku: 'B-L', name: 'Belt - L', category, price: '12', status: 'discontinued', stock: 0 },
    { sku: 'P', name: '+Pump', category: 'Pumps', price: '7', status: 'discontinued', stock: -2 },
  ]);
});

test('Magento', async () => {
  const lines = [
    'sku,store_view_code,attribute_set_code,product_type,categories,name,description,product_online,price,special_price,qty',
    'P,,Default,simple,Default Category/Pumps,Pump,x,1,12.500000,9,100.0000',
    'P,de,Default,simple,,Pumpe,,2,14.000000,,',
    'H,,Default,simple,,Hose,,2,1.000000,,0.0000',
    'X,de,Default,simple,,Schelle,,,,,',
  ];
  expect(await products(lines)).toEqual([
    { sku: 'P', name: 'Pump', category: 'Default Category/Pumps', price: '12.5', status: 'active', stock: 100 },
    { sku: 'H', name: 'Hose', price: '1', status: 'discontinued', stock: 0 },
    5,
  ]);
  const [pump] = await products(lines, { map: { type: 'product_type' }, ignore: ['product_online'] });
  expect([pump.type, pump.status]).toEqual(['simple', undefined]);
});

test.each([
  'ID,Type,SKU,Name,Published,In stock?,Stock,Regular price,Categories,Parent',
  'ID,Typ,Artikelnummer,Name,Veröffentlicht,Vorrätig?,Lager,Regulärer Preis,Kategorien,Übergeordnetes Produkt',
  'ID,Typ,Artikelnummer,Name,Veröffentlicht,Vorrätig?,Bestand,Regulärer Preis,Kategorien,Übergeordnetes Produkt',
  'ID,Type,UGS,Nom,Publié,En stock ?,Stock,Tarif régulier,Catégories,Parent',
  'ID,Tipo,SKU,Nombre,Publicado,¿Existencias?,Inventario,Precio normal,Categorías,Superior',
  'ID,Tipo,COD,Nome,Pubblicato,In stock?,Magazzino,Prezzo di listino,Categorie,Genitore',
  'ID,Type,Artikelnummer,Naam,Gepubliceerd,Op voorraad?,Voorraad,Reguliere prijs,Categorieën,Hoofd',
  'Identyfikator,Rodzaj,SKU,Nazwa,Opublikowano,W magazynie?,Stan magazynowy,Cena,Kategorie,Nadrzędny',
  'ID,Tipo,REF,Nome,Publicado,Em stock?,Stock,Preço normal,Categorias,Pai',
  'ID,Тип,Артикул,Имя,Опубликован,В наличии?,Запасы,Базовая цена,Категории,Родительский',
  'ID,Typ,Artikelnummer,Namn,Publicerad,I lager?,Lager,Ordinarie pris,Kategorier,Överordnad',
  'ID,Type,Varenummer,Navn,Udgivet,På lager?,Lager,Normalpris,Kategorier,Overordnet',
])('WooCommerce: variations of a private parent, under %s', async (header) => {
  const belt = { name: 'Belt', category: 'Cooling', price: '10.5', status: 'discontinued' };
  expect(
    await products([
      header,
      '3,variation,B-L,Belt,1,backorder,,"10,50",,id:1',
      '1,variable,,Belt,0,1,,,"Cooling, Filters",',
      '2,variation,B-S,Belt,1,1,4,"10,50",,id:1',
      '4,simple,P,Pump,1,0,2,7,Pumps,',
    ]),
  ).toEqual([
    { sku: 'B-L', ...belt, stock: 0 },
    { sku: 'B-S', ...belt, stock: 4 },
    { sku: 'P', name: 'Pump', category: 'Pumps', price: '7', status: 'active', stock: 0 },
  ]);
});

test('WooCommerce with only some of its columns', async () => {
  expect(
    await products([
      'Artikelnummer,Veröffentlicht,Lager,Regulärer Preis,Kategorien,Marken,"GTIN, UPC, EAN oder ISBN"',
      'K1,-1,4,9,Filter,"Mann, Bosch",4006381333931',
    ]),
  ).toEqual([
    {
      sku: 'K1',
      category: 'Filter',
      price: '9',
      status: 'discontinued',
      brand: 'Mann',
      ean: '4006381333931',
      stock: 4,
    },
  ]);
});

test('a list with a date of publication is no shop', async () => {
  expect(await products(['SKU,Published,Regular price', 'K1,2024-01-10,9'])).toEqual([{ sku: 'K1', price: '9' }]);
});

const WOO = 'SKU,Published,Regular price,Categories';
const MAGENTO = 'sku,product_online,price,categories';
test.each([
  [WOO, 'Cooling, Filters', 'Cooling'],
  [WOO, 'Belts\\, chains, Filters', 'Belts, chains'],
  [MAGENTO, 'Cooling, Filters', 'Cooling'],
  [MAGENTO, 'Shop/Cooling,Shop/Filters', 'Shop/Cooling'],
  [MAGENTO, 'Shop/Cooling, Shop/Filters', 'Shop/Cooling'],
  [MAGENTO, 'Shop,Shop/Belts, chains/M8x1,25,Shop/Filters', 'Shop/Belts, chains/M8x1,25'],
  [MAGENTO, 'Shop/A\\/C', 'Shop/A/C'],
])('%s: of %s, the category is the first and all are an attribute', async (header, list, category) => {
  const { rows, rejected } = await readFeed(`${header}\nK1,1,9,"${list}"\nK2,1,x,"${list}"\n`);
  expect(rows[0].fields.category).toBe(category);
  expect(rows[0].attributes).toEqual([[header.split(',')[3], list]]);
  expect(rejected[0].original).toEqual(['K2', '1', 'x', list]);
});

test.each([
  ['simple,100,0,1,1', 0],
  ['simple,0,1,0,0', undefined],
  ['simple,7,0,0,', undefined],
  ['simple,7,1,0,1', 7],
  ['simple,0,1,1,1', 0],
  ['configurable,0.0000,1,1,1', undefined],
  ['configurable,0.0000,0,1,1', 0],
])('Magento: the stock of %s is %s', async (cells, stock) => {
  const header = 'sku,product_type,qty,is_in_stock,manage_stock,use_config_manage_stock';
  expect(await products([header, `K1,${cells}`])).toEqual([{ sku: 'K1', stock }]);
});

test.each([
  ['Magento', 'source_code,sku,status,quantity', 'berlin,K1,1,4', 'hamburg,K1,0,0'],
  ['Magento, out of stock', 'Source Code,SKU,Status,Quantity', 'berlin,K1,1.0,4.0000', 'hamburg,K1,0.0,9.0000'],
  ['Shopify', 'Handle,SKU,Location,Committed,Available,On hand', 'k,K1,berlin,1,4,5', 'k,K1,hamburg,,not stocked,'],
  [
    'Shopify, renamed',
    'Handle,SKU,Location,Bin name,Available (not editable),On hand (current),On hand (new)',
    'k,K1,berlin,A1,4,5,',
    'k,K1,hamburg,,0,0,',
  ],
])('%s: stock by location says nothing else', async (_, ...lines) => {
  const { rows } = await readFeed(`${lines.join('\n')}\n`);
  const attributes = lines[0].startsWith('Handle') ? [['Handle', 'k']] : null;
  expect(rows.map((row) => [row.sku, row.fields, row.attributes, row.stock])).toEqual([
    ['K1', {}, attributes, [['berlin', 4]]],
    ['K1', {}, attributes, [['hamburg', 0]]],
  ]);
});

test.each([
  ['Variant Barcodes', "'4006381333931", '4006381333931'],
  ['Barcode', "'036000291452", '036000291452'],
  ['Barcodes', 'ean:4006381333931; upc:036000291452', '036000291452; 4006381333931'],
])('Shopify: %s %s', async (header, cell, ean) => {
  const mpn = 'Google Shopping / Manufacturer part number (MPN)';
  const { rows } = await readFeed(`URL handle,SKU,${header},Price,Cost per item,${mpn}\nk,K1,${cell},9,5,M-1\n`);
  expect(rows[0].fields).toEqual({ price: '9', ean, mpn: 'M-1' });
  expect(new Map(rows[0].attributes).get(header)).not.toMatch(/[':]/);
});

test('Shopify: stock that is not tracked says nothing, whatever its figure', async () => {
  const header = 'Handle,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty';
  expect(await products([header, 'k,K1,,-3'])).toEqual([{ sku: 'K1' }]);
});
