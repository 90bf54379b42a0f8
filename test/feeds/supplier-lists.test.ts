// Lists as suppliers lay them out.
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { numberFormat } from '../../src/feeds/excel/number-format.ts';
import { openFeed } from '../../src/feeds/open-feed.ts';
import { openCatalog } from '../../src/index.ts';
import { notesOnColumns } from '../../src/wording/reports.ts';
import { fileOf, scratchPath } from '../support/files.ts';
import { readFeed } from './read-feed.ts';
import { savedWorkbook } from './workbooks.ts';

const many = (row, length = 12) => Array.from({ length }, (_, at) => row(at + 1));
const csv = (...rows) => `${rows.flat().join('\n')}\n`;

async function newCatalog() {
  const catalog = await openCatalog(':memory:');
  onTestFinished(() => catalog.close());
  return catalog;
}

describe('headers', () => {
  test.each([
    'Código;Descrição do produto;Preço s/ IVA;Estoque atual',
    'Cód. Produto;Produto;Valor Unitário (R$);Qtde',
    'Referência;Designação;Preço de venda;Saldo',
    'Артикул;Найменування товару;Ціна, грн з ПДВ;Залишок',
    'Код товару;Назва;Ціна опт;К-сть',
    'Код;Номенклатура;Цена на 01.02.2024;Остаток на 01.02.2024',
    'Kód zboží;Název;Cena bez DPH (Kč);Skladem ks',
    'Katalogové číslo;Popis;Vaše cena;Stav skladu',
    'Ürün Kodu;Ürün Adı;Birim Fiyat;Stok',
    'Artikelnr;Benämning;Pris exkl. moms;Lagersaldo',
    'Material;Texto breve de material;Precio;Libre utilización',
    'Acme Part No;Item;Acme Price;Stock',
  ])('%s', async (header) => {
    const { fields } = await readFeed(`${header}\nK1;Water pump;12,50;4\nK2;Hose clamp;3,00;0\n`);
    expect(fields).toEqual(['sku', 'name', 'price', 'quantity']);
  });

  test.each([
    ['Cena s DPH;Cena bez DPH', '9'],
    ['Preço c/ IVA;Preço s/ IVA', '9'],
    ['Ціна роздрібна;Ціна оптова', '9'],
    ['Valor;Peso', '20'],
    ['Valor;Estoque', undefined],
  ])('of %s, the price is %s', async (headers, price) => {
    expect((await readFeed(`sku;${headers}\nK1;20,00;9,00\n`)).rows[0]?.fields.price).toBe(price);
  });

  test.each(['FROMPARTNO,TOPARTNO', 'Old Acme Code,New Acme Code', 'Código antigo,Código novo'])(
    '%s',
    async (header) => {
      expect((await readFeed(`${header}\nK1,K2\n`)).links).toEqual(['K1>K2']);
    },
  );

  test('an Item that holds categories, or a code that most rows lack, gives way', async () => {
    const rows = many((n) => `${100 + n},${n === 1 ? 'A1' : 'PUMPS'},5`);
    expect((await readFeed(csv('ID,ITEM,Cost', rows))).skus[0]).toBe('101');
    expect((await readFeed('Код,Артикул,Цена\nK1,,5\nK2,,6\nK3,A3,7\n')).skus).toEqual(['K1', 'K2', 'K3']);
  });

  test('"@ qty" is no stock', async () => {
    expect((await readFeed('sku,Stock,Price,@ qty\nK1,7,5,0\n')).rows[0]?.stock).toEqual([['default', 7]]);
  });

  test('the manufacturer is the brand where one part fits several brands', async () => {
    const brandOf = async (second) =>
      (await readFeed(`sku,Brand,Manufacturer\nK1,Truck,Acme\n${second},Bus,Acme\n`)).rows[0]?.fields.brand;
    expect([await brandOf('K1'), await brandOf('K2')]).toEqual(['Acme', 'Truck']);
  });

  test('over two rows, which come again on the next page', async () => {
    const header = ['Code;Name;Price;;Stock', ';;retail;dealer;'];
    const { rows, rejected } = await readFeed(
      csv(
        header,
        many((n) => `P${n};Pump;20;9;4`),
        header,
        'K2;Hose;3;2;1',
      ),
    );
    expect([rows.map(({ fields }) => fields.price), rejected]).toEqual([[...many(() => '9'), '2'], []]);
    expect((await readFeed('sku,name,price\n,Pump,POA\nK2,Hose,3\n')).rejected).toHaveLength(1);
  });

  test('of a printed report: beside their values, and with a column that has none', async () => {
    const top = [
      ['Brand', null, null, null, null, 'Net price'],
      ['Code', null, 'Description'],
    ];
    const parts = many((n) => [`K${n}`, null, `Pump ${n}`, null, 1.5, null, null, 'low']);
    const { rows, rejected } = await readFeed(savedWorkbook({ A: [...top, ...parts] }));
    expect([rows.length, rejected]).toEqual([12, []]);
    expect(rows[0]).toMatchObject({ fields: { name: 'Pump 1', price: '1.5' }, attributes: [['column 8', 'low']] });
  });

  test('of price lists on several sheets may differ in their attributes', async () => {
    const sheet = (sku, more) => [
      ['sku', 'name', 'price', more],
      [sku, 'Pump', 5, 'x'],
    ];
    expect((await readFeed(savedWorkbook({ A: sheet('K1', 'Colour'), B: sheet('K2', 'Size') }))).skus).toEqual([
      'K1',
      'K2',
    ]);
  });

  test('a row of a working sheet is none', async () => {
    const work = ['red', 'PN', 'red'].map((finish) => ['K1', 10, 20, finish, 'Description']);
    expect(
      (
        await readFeed(
          savedWorkbook({
            A: [
              ['Old', 'New'],
              ['K1', 'K2'],
            ],
            B: work,
          }),
        )
      ).links,
    ).toEqual(['K1>K2']);
  });
});

describe('a list without a header', () => {
  const parts = many((n) => [4006381333900 + n, `Water pump ${n}`, `K${n}`, `${n},25`, 7 * n]);
  const text = csv(parts.map((cells) => cells.join(';')));

  test.each([
    ['CSV', text],
    ['a workbook', savedWorkbook({ A: parts, B: [] })],
  ])('is read by its values in %s, and the report says so', async (_, content) => {
    const { fields, rows, feed } = await readFeed(content);
    expect([fields, rows.length, rows[0]?.fields.price]).toEqual([
      ['ean', 'name', 'sku', 'price', 'attribute'],
      12,
      '1.25',
    ]);
    expect(notesOnColumns(feed as never, () => '')[0]).toMatch(/has no header/);
  });

  test('is a question where whole figures may be prices or stock', async () => {
    const { asked } = await readFeed(csv(many((n) => `Acme;K${n};${n}00;${(3 * n) % 7};Water pump ${n}`)));
    expect(asked).toContainEqual(expect.stringMatching(/^price: price=column 3 \| price= /));
    expect(asked).toContainEqual(expect.stringMatching(/^stock: quantity= \| quantity=column 4/));
  });

  test('is not one under a header that is not understood', async () => {
    const { feed, rows } = await readFeed(`q;r;s;t;u\n${text}`);
    expect([feed.files[0].isHeaderless, feed.questions[0].about, rows.length]).toEqual([undefined, 'sku', 12]);
  });

  test('is read with the columns that its source has saved', async () => {
    const options = { columns: ['ean', 'name', 'sku', 'weight', 'price'] };
    const { layout } = (await readFeed(text, options)).feed;
    const feed = await openFeed({ files: [fileOf(text)] }, {}, async () => ({ saved: [layout] }));
    await feed.close();
    expect(feed.savedOptions).toBe('used');
  });
});

describe('cells', () => {
  test('a number format with two points is not applied', () => {
    expect([numberFormat('#.##0\\.00', false)(300), numberFormat('00\\.000', false)(1234)]).toEqual(['300', '01.234']);
  });

  test("a supplier's status codes are an attribute until they are explained", async () => {
    const text = csv(
      'sku,status',
      many((n) => `K${n},${n % 3}`),
    );
    const plain = await readFeed(text);
    expect([plain.fields, plain.asked]).toEqual([['sku', 'attribute'], ['values: status= | status=status']]);
    expect((await readFeed(text, { value: { 'status:2': 'discontinued' } })).rows[1]?.fields.status).toBe(
      'discontinued',
    );
    expect((await readFeed(`${text}K0,obsolete\n`)).rejected).toHaveLength(4);
  });

  test.each([
    'R$ 1.234,50',
    '1 234,50 грн',
    '1 234,50 Kč',
    'US$1,234.50',
    '$1 234,50 *',
    '1234,50 €/Stk',
    '1234.50 each',
  ])('the price %s', async (cell) =>
    expect((await readFeed(`sku;price\nK1;${cell}\n`)).rows[0]?.fields.price).toBe('1234.5'),
  );

  test('"nan" is a blank', async () => {
    expect((await readFeed('sku,price\nK1,nan\n')).rows).toMatchObject([{ sku: 'K1', fields: {} }]);
  });

  test('notes that say only what replaces the part are links, also among rejected rows', async () => {
    const text = csv('sku,price,Info', 'K1,5,Replaced by K2', 'K2,5,see page 4', 'K3,x,ersetzt durch K4 + K5');
    const read = await readFeed(text);
    expect([read.links, read.asked]).toEqual([['K1>K2'], []]);
    expect((await readFeed(text, { attributes: ['Info'] })).links).toEqual([]);

    const [catalog, rejects] = [await newCatalog(), scratchPath('rejects.csv')];
    await catalog.import(fileOf(text), { rejects });
    writeFileSync(rejects, readFileSync(rejects, 'utf8').replace('K3,x', 'K3,5'));
    expect((await readFeed({ files: [rejects] })).links).toEqual(['K3>K4', 'K3>K5']);
  });

  test('stock in words and signs', async () => {
    const cells = ['+', '-', 'немає', 'skladem > 5 ks', 'In stock (7)', 'esgotado'];
    const { rows } = await readFeed(
      csv(
        'sku;stock',
        cells.map((cell) => `K1;${cell}`),
      ),
    );
    expect(rows.map(({ stock }) => stock?.[0]?.[1])).toEqual([1, 0, 0, 5, 7, 0]);
    expect((await readFeed('sku;Наявність;Кількість\nK1;в наявності;7\n')).rows[0]?.stock).toEqual([['default', 7]]);
  });

  test('stores of one name in two plants add up, and a rival count is a question', async () => {
    const catalog = await newCatalog();
    const text = 'Material,Centro,Almacén,Libre utilización,Disponible\nK1,10,01,4,1\nK1,20,01,6,2\n';
    await catalog.import(fileOf(text), { force: true });
    expect((await catalog.resolve('K1')).product?.stock).toEqual({ '01': 10 });
    expect((await readFeed(text)).asked).toEqual([
      'stock: quantity=Libre utilización | quantity=Disponible | quantity=',
    ]);
  });

  test('a row of zeros is no part, and "sin asignar" no brand', async () => {
    const { rows } = await readFeed('sku,brand,price\nK1,SIN ASIGNAR,5\n0,,0\n');
    expect(rows.map(({ fields }) => fields)).toEqual([{ price: '5' }]);
  });

  test('rows of a table of links that name one part are counted, and a note with a number is rejected', async () => {
    const rows = ['K1,K2', 'K2,K2', 'K3,', 'K4,Note: ask us', 'Note: new item,K5', 'K6,Note: try K7 in black', 'K8;K9'];
    const { links, rejected, feed } = await readFeed(csv('Old,New', rows));
    expect([links, feed.files[0]?.withoutLink, rejected.map(({ line }) => line)]).toEqual([['K1>K2'], 4, [7, 8]]);
  });
});

describe('price breaks', () => {
  test.each([
    'Qty Break 1,Price 1,Qty Break 2,Price 2,Qty Break 3,Price 3',
    'Qty Acme 1,Price 1,Qty Acme 2,Price 2,Qty Acme 3,Price 3',
    'QTY1,COST1,QTY2,COST2,QTY3,COST3',
  ])('in pairs: %s', async (header) => {
    const { rows } = await readFeed(`sku,${header}\nK1,1,0.98,10,0.83,0,0\n`);
    expect(rows).toMatchObject([
      {
        fields: { price: '0.98' },
        stock: null,
        prices: [
          {
            breaks: [
              [1, '0.98'],
              [10, '0.83'],
            ],
          },
        ],
      },
    ]);
  });

  test('that begin after the first rows are a question, and nothing goes in', async () => {
    const catalog = await newCatalog();
    const text = csv(
      'sku,Quantity,Price',
      many((n) => `A${n},${n % 7},5`, 1001),
      'K1,1,0.98',
      'K1,10,0.83',
    );
    await expect(catalog.import(fileOf(text))).rejects.toMatchObject({ code: 'FEED_AMBIGUOUS', option: 'map' });
    await expect(catalog.resolve('A1')).rejects.toMatchObject({ code: 'STORE_MISSING' });
  });
});

describe('records', () => {
  test('vague keys count where their values bear them out, and others are asked about', async () => {
    const read = await readFeed('[{"id":1,"codigo":"K1","cost":5,"qtyBerlin":4},{"id":2,"codigo":"K2","cost":6}]');
    expect([read.fields, read.asked]).toEqual([
      ['attribute', 'sku', 'price', 'attribute'],
      ['stock: quantity= | stock:Berlin=qtyBerlin | quantity=qtyBerlin'],
    ]);
  });

  test('general information speaks of the part itself', async () => {
    const { rows } = await readFeed('[{"title":"Pump","generalInformation":{"orderCode":"K1","brand":"Acme"}}]');
    expect(rows).toMatchObject([{ sku: 'K1', fields: { name: 'Pump', brand: 'Acme' } }]);
  });

  test('an Id beside a mapped successor is the number', async () => {
    const text = '{"Records":[{"Id":"K1","Migration":{"To":"K2"}}]}';
    expect((await readFeed(text, { map: { successor: 'Migration.To' } })).links).toEqual(['K1>K2']);
  });

  test('rejected ones are read as their feed was', async () => {
    const [catalog, rejects] = [await newCatalog(), scratchPath('rejects.jsonl')];
    const records = many((n) => JSON.stringify({ id: n, price: n === 1 ? 'x' : 5 }));
    await catalog.import(fileOf(csv(records.toReversed())), { rejects });
    writeFileSync(rejects, readFileSync(rejects, 'utf8').replace('"x"', '3'));
    await catalog.import(rejects);
    expect((await catalog.resolve('1')).product?.price).toBe('3');
  });
});
