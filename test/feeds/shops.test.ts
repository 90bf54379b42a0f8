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
