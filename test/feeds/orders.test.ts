import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Catalog, type OrderOptions, openCatalog, orderToCsv, type ResolvedOrder } from '../../src/index.ts';
import { describeReading } from '../../src/wording/orders.ts';
import { fileOf } from '../support/files.ts';

const NUMBERS = 'WP-1100|BK-300|BF-004|1|2|4|3001|3003|30034|M8x1,25|BAT54H,115|0 986 452 041|OC 90|R7|R7,5';

let catalog: Catalog;
beforeAll(async () => {
  catalog = await openCatalog(':memory:');
  await catalog.importRecords([
    ...NUMBERS.split('|').map((sku) => ({ sku })),
    { sku: 'AF-118', warehouse: 'Berlin', quantity: 44, successor: 'NEW 7' },
    { sku: 'A', successor: 'B' },
    { sku: 'B', warehouse: 'Berlin', quantity: 4 },
  ]);
});
afterAll(() => catalog.close());

const read = (text: string, options: OrderOptions = {}): Promise<ResolvedOrder> =>
  catalog.resolveFile(fileOf(text), options);

/** Each line as `number=quantity`, and a faulty one as `?`. */
async function linesOf(text: string, options: OrderOptions = {}): Promise<string> {
  const { lines } = await read(text, options);
  return lines.map(({ sku, quantity, fault }) => (fault ? '?' : quantity ? `${sku}=${quantity}` : sku)).join(' / ');
}

test.each([
  ['Part Number\tQty Required\tUnit Price\tAmount\nAF-118\t5\t12.00\t60.00', 'AF-118=5'],
  ['Part Number\tOn Hand\tOrder Qty\nAF-118\t3\t50', 'AF-118=50'],
  ['Artikel\tBestand\tMenge\nAF-118\t3\t50', 'AF-118=50'],
  ['Item\tCode\tQty\n1\t3001\t5', '3001=5'],
  ['WP-1100\tWater pump\t2', 'WP-1100=2'],
  ['2\tWP-1100', 'WP-1100=2'],
  ['\tWP-1100\t2\n\tBK-300\t3', 'WP-1100=2 / BK-300=3'],
  ['Product\tQty\nWP-1100\t2 pcs', 'WP-1100=2'],
  ['AF-118,50\nBF-004,2\nThanks', 'AF-118=50 / BF-004=2'],
  ['3001\t2\n3003\t4', '3001=2 / 3003=4'],
  ['A,3\nB,1\n', 'A=3 / B=1'],
  ['A\t3\nB\n', 'A=3 / B'],
  ['A, 3\nB\n', 'A=3 / B'],
  ['A,3\nB,some\nC,1\n', 'A=3 / ? / C=1'],
  ['Part\nA\n', 'A'],
  ['Ref;Text\nA;x\n', 'A'],
  ['Order 17\n\nPos;Art.-Nr.;Preis;Menge\n1;A;auf Anfrage;2\n', 'A=2'],
  ['Part;Stock;Price\nAF-118;3;12', 'AF-118'],
  ['Part;Amount\nAF-118;3', 'AF-118=3'],
  ['Pos;Part\n1;AF-118\n2;BK-300', 'AF-118 / BK-300'],
  ['Part;Qty;Total\nAF-118;3;36\nZZ-9;1;5\n;2;\nTotal;6;41', 'AF-118=3 / ZZ-9=1 / ?'],
  ['1;WP-1100;Pump;5;12,50\n2;BK-300;Kit;3;8,00', 'WP-1100=5 / BK-300=3'],
  ['Hi Tom,\n\nQty\tDescription\tYour ref\n2\tPump\tWP-1100\n\nRegards, Ann\nTel. 030 1234', 'WP-1100=2'],
  ['Our part no;Code;Qty\nK-1;WP-1100;2', 'WP-1100=2'],
  ['| Part | Qty |\n|---|---|\n| WP-1100 | 2 |', 'WP-1100=2'],
  ['Part   Stock\nWP-1100   2', 'WP-1100'],
  ['Pos Part Qty\n1 WP-1100 5\n2 BK-300 3', 'WP-1100=5 / BK-300=3'],
  ['Dear Sir, dear Madam\nWP-1100,2\nBK-300,3', 'WP-1100=2 / BK-300=3'],
  ['FOO,3\nBAR,4', 'FOO=3 / BAR=4'],
  ['sku;qty\nfoo;\nWP-1100;2', 'foo / WP-1100=2'],
  ['Order No;Part;Qty\n4711;WP-1100;2', 'WP-1100=2'],
  ['"WP-1100","Pump, water","2"', 'WP-1100=2'],
  ['Order code;Count\nWP-1100;2', 'WP-1100=2'],
  ['Numéro de pièce;Qté\n3001;2', '3001=2'],
  ['Part;Qty;Buy Qty;Qty shipped\nWP-1100;;2;1', 'WP-1100=2'],
  ['Part;Order total\nWP-1100;36', 'WP-1100'],
  ['Code;Ref;Qty\nWP-1100;WP-1100;2', 'WP-1100=2'],
  ['10;WP-1100;3;1.50\n20;ZZ-9;;\n30;BK-300;4;2.50', 'WP-1100=3 / ZZ-9 / BK-300=4'],
])('the sheet %j is %s', async (text, expected) => {
  expect(await linesOf(text)).toBe(expected);
});

test.each(
  `Order Qty.|Order_Qty|Units|Pcs.|Stk.|Szt.|QTY TO ORDER|Bestellmenge|Anzahl|Ilość zamawiana|Qté|Quantité commandée|Cantidad
  |Uds.|Q.tà|Quantità ordinata|Aantal|Besteld aantal|Total Qty|Qty (pcs)`.split(/\s*\|/),
)('%s heads the quantity', async (header) => {
  const { lines } = await read(`Part;Stock;${header}\nAF-118;3;50\n`);
  expect(lines[0]?.resolution).toMatchObject({ quantity: 50, short: [{ quantity: 6 }] });
});

test.each([
  [
    '2 x WP-1100\n3 × BK-300\nAF-118 x 50\nWP-1100 2\nBK-300 2 pcs',
    'WP-1100=2 / BK-300=3 / AF-118=50 / WP-1100=2 / BK-300=2',
  ],
  ['3003 4', '3003=4'],
  ['2 x 3001\n3003 x 4\n2 x 99999\n99999 4\n4 pcs 2', '3001=2 / 3003=4 / 99999=2 / 99999=4 / 2=4'],
  ['A\r\n\r\nM8x1,25\r\n', 'A / M8x1,25'],
  [
    '2x M8x1,25\nBAT54H,115,10\n0 986 452 041 3\n5 OC 90\nNEW 7',
    'M8x1,25=2 / BAT54H,115=10 / 0 986 452 041=3 / OC 90=5 / NEW 7',
  ],
  ['2xWP-1100\nBK-300x3\nAF-118*4\nBF-004 (5)', 'WP-1100=2 / BK-300=3 / AF-118=4 / BF-004=5'],
  ['1. WP-1100\n2) 4 x BK-300\n- AF-118: 3\n• BF-004 – 2 Stk.', 'WP-1100 / BK-300=4 / AF-118=3 / BF-004=2'],
  ['Pos. 1: 5 Stück WP-1100 Wasserpumpe\nPos. 2: BK-300, Menge: 3', 'WP-1100=5 / BK-300=3'],
  ['3001 Brick 2 x 4\n10 x 3003 Brick 2 x 2', '3001 / 3003=10'],
  ['WP-1100 Water pump - 2\nBK-300 brake kit, qty 3', 'WP-1100=2 / BK-300=3'],
  ['2 x WP-1100 @ 12.50\nBK-300 3 pcs 24,00 €\nAF-118 12 EUR\nTotal 2', 'WP-1100=2 / BK-300=3 / AF-118'],
  ['Hi, please send 2 x WP-1100 and 3 x BK-300. Thanks!', 'WP-1100=2 / BK-300=3'],
  ['WP-1100, BK-300, AF-118', 'WP-1100 / BK-300 / AF-118'],
  ['We need 4 of WP-1100 by 15.03.2027.', 'WP-1100=4'],
  ['Dzień dobry,\nproszę o:\nwp-1100 - 2 szt.\nZZ-9 3szt\nPozdrawiam\nJan', 'wp-1100=2 / ZZ-9=3'],
  ['Bonjour,\n2 pièces WP-1100\nCordialement\n4 rue Victor Hugo\n3001 Berne\n+41 31 123 45 67', 'WP-1100=2 / ?'],
  ['Subject: Order 3001\nHave a nice day\n> 2 x WP-1100\nann@shop24.com\nSent from my iPhone 4', '? / WP-1100=2 / ?'],
  ['ZZ-9\nZZ-9 4\n2 x water pump\n2 water pumps\nThanks', 'ZZ-9 / ZZ-9=4 / water pump=2 / ?'],
  [
    'WP-1100 for Golf 4\nBK-300 3 50\nAF-118 we have 3 pcs left\nWP-1100 or BK-300\nBF-004 2',
    '? / ? / ? / ? / BF-004=2',
  ],
  ['two WP-1100\nBK-300 2 boxes\nAF-118 2-3 pcs\nPlease cancel BF-004\n#3001 x 2', '? / ? / ? / ? / 3001=2'],
  ['WP-1100 x 1,000\nBK-300 x 0\nAF-118 1 000 pcs', '? / ? / AF-118=1000'],
  [`WP-1100 ${'1 x '.repeat(20_000)}\nBK-300 2`, '? / BK-300=2'],
])('written lines are read (%#)', async (text, expected) => {
  expect(await linesOf(text)).toBe(expected);
});

test.each([
  ['WP-1100\nQty: 2\nBK-300\n3 pcs', 'WP-1100=2 / BK-300=3'],
  ['2 x\nWP-1100\n3 x\nBK-300', 'WP-1100=2 / BK-300=3'],
  ['Order 17\nArtikel: WP-1100\nPumpe mit Dichtung\nBestellmenge: 2\nBK-300 x 3', 'WP-1100=2 / BK-300=3'],
  ['AF-118\n\nx2\nWP-1100\n\nBK-300', 'AF-118 / WP-1100=2 / BK-300'],
  ['WP-1100\n\n(2 pcs)\n\nZZ-9\n\n(3 pcs)', 'WP-1100=2 / ZZ-9=3'],
  ['WP-1100\n2\nBK-300\n30\nThanks', 'WP-1100=2 / BK-300=30'],
  ['5\n3001\n2\n3003', '3001=5 / 3003=2'],
  ['4\nQty: 2', '4=2'],
  ['3001\n2\n3003\n4', '3001 / 2 / 3003 / 4'],
  ['3001\n3003\n99', '3001 / 3003 / ?'],
  ['WP-1100\nOrder 17', 'WP-1100'],
  ['BK-300 2\nWP-1100\nTotal qty: 3', 'BK-300=2 / WP-1100'],
  ['WP-1100\nThanks\n12', 'WP-1100 / ?'],
  ['WP-1100\nQty: 0', '?'],
  ['WP-1100\nQty: 2\nQty: 3', 'WP-1100=2 / ?'],
  ['WP-1100\nPart: zz-9\nQty: 3', 'WP-1100 / zz-9=3'],
  ['WP-1100\n2 pcs\nBK-300', 'WP-1100 / ? / BK-300'],
])('with quantities on lines of their own, %j is %s', async (text, expected) => {
  expect(await linesOf(text)).toBe(expected);
});

test('`columns` says whose a lone quantity is, and its line is not among the skipped', async () => {
  const text = 'WP-1100\n2 pcs\nBK-300';
  expect(await linesOf(text, { columns: ['quantity', 'sku'] })).toBe('WP-1100 / BK-300=2');
  expect(await linesOf('3001\n2\n3003\n4', { columns: ['sku', 'quantity'] })).toBe('3001=2 / 3003=4');
  expect(await read(text, { columns: ['sku', 'quantity'] })).toMatchObject({
    lines: [{ line: 1, cells: ['WP-1100 2 pcs'], quantity: 2 }, { line: 3 }],
    skipped: [],
  });
});

test.each<[string, OrderOptions, string]>([
  ['2\t3001\n4\t3003', { columns: ['quantity', 'sku'] }, '3001=2 / 3003=4'],
  ['2\t3001\n4\t3003', { columns: ['sku', 'quantity'] }, '2=3001 / 4=3003'],
  ['2 3001\n4 3003', { columns: ['quantity', 'sku'] }, '3001=2 / 3003=4'],
  ['2 3001\n4 3003', { columns: ['sku', 'quantity'] }, '2=3001 / 4=3003'],
  ['AF-118\t3\t50', { columns: ['sku', 'other', 'quantity'] }, 'AF-118=50'],
  ['1\tWP-1100\n2\tBK-300', { columns: ['other', 'sku'] }, 'WP-1100 / BK-300'],
  ['1 WP-1100\n2 BK-300', { columns: ['other', 'sku'] }, 'WP-1100 / BK-300'],
  ['1\nWP-1100\n2\nBK-300\n3\nAF-118', { columns: ['quantity', 'sku'] }, 'WP-1100=1 / BK-300=2 / AF-118=3'],
  ['1 WP-1100 5\n2 BK-300 3', { columns: ['other', 'sku', 'quantity'] }, 'WP-1100=5 / BK-300=3'],
  ['R7,5', { columns: ['sku'] }, 'R7,5'],
  ['R7,5', { columns: ['sku', 'quantity'] }, 'R7=5'],
  ['Part;Qty;Menge\nAF-118;3;50', { map: { quantity: 'Menge' } }, 'AF-118=50'],
  ['Part;Price;Amount\nAF-118;12;60', { map: { quantity: 'Amount' } }, 'AF-118=60'],
  ['Part;Price;Amount\nAF-118;EUR 12;60', { map: { quantity: 'Amount' } }, 'AF-118=60'],
  ['Amount;Part;Price\n1;AF-118;12\n2;BK-300;8', { map: { quantity: 'Amount' } }, 'AF-118=1 / BK-300=2'],
  ['Part;Amount\nAF-118;2.00', { map: { quantity: 'Amount' } }, 'AF-118=2'],
  ['Part;Amount\nAF-118;2.50\nBK-300;1.00', { map: { quantity: 'Amount' } }, '? / BK-300=1'],
  ['Part;Price;Amount\nAF-118;12.50;2.00', { map: { quantity: 'Amount' } }, 'AF-118=2'],
  ['Darab;Part\n1;AF-118\n2;BK-300\n3;BF-004', { map: { quantity: 'Darab' } }, 'AF-118=1 / BK-300=2 / BF-004=3'],
  ['1;AF-118;12\n2;BK-300;30', { columns: ['quantity', 'sku'] }, 'AF-118=1 / BK-300=2'],
  ['Part;Qty;Qty\nAF-118;3;50', { map: { quantity: 'Qty (2)' } }, 'AF-118=50'],
  ['Part;Foo;Qty\nK-1;WP-1100;2', { map: { sku: 'Foo' } }, 'WP-1100=2'],
  ['WP-1100\t3001', { columns: ['sku', 'quantity'] }, 'WP-1100=3001'],
  ['Foo;Bar\nAF-118;3', { map: { quantity: 'Bar' } }, 'AF-118=3'],
  ['Ours;Theirs;Qty\nWP-1100;BK-300;3', { map: { sku: 'Theirs' } }, 'BK-300=3'],
])('%j is a question, which %j answers', async (text, answer, expected) => {
  await expect(read(text)).rejects.toMatchObject({ code: 'FEED_AMBIGUOUS', option: Object.keys(answer)[0] });
  expect(await linesOf(text, answer)).toBe(expected);
});

test.each(['Part;Qty;Menge\nAF-118;3;50', 'Part;Qty;Qty\nAF-118;3;50', 'AF-118\t3\t50'])(
  'the question on %j has its answers as choices',
  async (text) => {
    const { questions } = await read(text).catch((error) => error);
    expect(await Promise.all(questions[0].choices.map(({ options }) => linesOf(text, options)))).toEqual([
      'AF-118=3',
      'AF-118=50',
    ]);
  },
);

test.each([
  ['2\t3001\n4\t3003', 'Is the part number in column 1 ("2") or in column 2 ("3001")?'],
  ['AF-118\t3\t40', 'Is the quantity in column 2 ("3") or in column 3 ("40")?'],
])('the question on %j names its columns from left to right', async (text, question) => {
  await expect(read(text)).rejects.toThrow(question);
});

test('the catalog is asked with the prefix, and a number may be extracted', async () => {
  expect(await linesOf('5\t1100', { prefix: 'WP-' })).toBe('WP-1100=5');
  expect(await linesOf('Text;Qty\nsee WP-1100;2', { extract: { sku: 'Text:see (.+)' } })).toBe('WP-1100=2');
});

test('an order says how it was read, and which lines order nothing', async () => {
  const sheet = await read('Order 17\nItem;Code;Qty\n1;3001;5\nThanks\n');
  expect(describeReading(sheet.reading)).toBe('The number is read from "Code", and the quantity from "Qty".');
  expect(sheet.reading).toMatchObject({ headerLine: 2, sku: { column: 2 }, quantity: { column: 3 } });
  expect(sheet.skipped.map(({ line }) => line)).toEqual([1, 4]);
  const { reading } = await read('2 x WP-1100\nBK-300 3\n');
  expect(describeReading(reading)).toBe('The lines are read as "quantity x number", "number quantity".');
});

test('an order is written back with the answer beside each line', async () => {
  const order = await read('SKU,Qty,Remark\na,2 pcs,=1+1\nB-,1,\nThanks\n4.01E+12,,\n');
  const damaged = expect.stringContaining('damaged by a spreadsheet');
  expect(parse(orderToCsv(order), { bom: true }).map((row) => row.filter(Boolean))).toEqual([
    'SKU,Qty,Remark,State,Current number,Available,Available in,Take,Order,Note,Number read,Quantity read,Attention'.split(
      ',',
    ),
    [
      'a',
      '2 pcs',
      "'=1+1",
      'active',
      'B',
      '4',
      '4 of B in Berlin',
      '2 of B in Berlin',
      'A is replaced by B.',
      'a',
      '2',
    ],
    ['B-', '1', 'unknown', 'Did you mean B?', 'B-', '1', 'The catalog has no B-.'],
    ['Thanks', 'skipped'],
    ['4.01E+12', 'rejected', damaged, damaged],
  ]);
});
