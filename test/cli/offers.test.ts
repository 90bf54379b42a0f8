// An ERP and two suppliers, as a buyer meets them on the command line.
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Workspace } from '../support/cli.ts';

const ERP = ['sku,name,warehouse,qty', 'A,Pump,Berlin,2', 'A,Pump,Poznań,3'];
const NORD = [
  'sku,name,price,currency,discount,qty,lead_days,Colour',
  'A,Pump,10,EUR,20,500,3,red',
  'B,Hose,5,EUR,,40,,',
];
const WEST = [
  'sku,name,price,currency,min_quantity,min_order,order_multiple,price_until',
  'A,Pump,40,PLN,1,15,6,2998-12-31',
  'A,Pump,30,PLN,100,15,6,2998-12-31',
];

function workspace() {
  const made = new Workspace();
  onTestFinished(() => made.remove());
  return made;
}

const here = new Workspace();
afterAll(() => here.remove());
beforeAll(async () => {
  await here.text('import', here.write('erp.csv', ERP), '--source', 'erp');
  await here.text('import', here.write('nord.csv', NORD), '--source', 'nord', '--kind=supplier', '--kind=erp=own');
  // The flag wins over the profile's word on the same source.
  const profile = here.write('west.json', JSON.stringify({ source: 'west', kind: 'own', rank: -1 }));
  await here.text('import', here.write('west.csv', WEST), '--profile', profile, '--kind', 'supplier');
  const next = here.write('next.csv', ['sku,price,currency', 'A,52.80,PLN']);
  await here.text('import', next, '--source', 'west', '--price-from', '2999-01-01', '--vat', '20');
  await here.text('settings', '--rate', 'PLN=0.23', '--rate', 'EUR=1');
});

test('sources shows the kinds and the rank that the imports gave, and settings the rates', async () => {
  expect(await here.text('sources')).toMatch(
    /^Source +Kind +Rank.*\nerp +own +0.*\nnord +supplier +0.*\nwest +supplier +-1/,
  );
  expect(await here.text('settings')).toContain('The rates are EUR=1, PLN=0.23.');
  expect(await here.partline('settings', '--rate', 'PLN=cheap')).toMatchObject({ status: 2 });
  expect(await here.partline('source', 'set', 'erp', '--kind', 'ours')).toMatchObject({ status: 2 });
});

test('a plan takes from our shelves, and prices the rest at each supplier, the cheapest first', async () => {
  const plan = [
    'A is current.',
    '  Take     2  A  from Berlin',
    '  Take     3  A  from Poznań',
    '  Order  195  A',
    '    From  Quantity  Net price        Total  Their stock  Lead time',
    '    west       198  30.00 PLN  5940.00 PLN',
    '    nord       195   8.00 EUR  1560.00 EUR  500          3 days',
    '    Two currencies are compared only if the catalog has a rate for both.',
    '',
  ];
  expect((await here.text('resolve', 'A', '--quantity', '200')).split('\n')).toEqual(plan);

  const order = here.write('order.csv', ['Part,Qty', 'A,200']);
  expect((await here.text('resolve', '--file', order)).split('\n')).toEqual(plan);
  expect(await here.text('resolve', '--file', order, '--format', 'csv')).toContain(
    'A from west: 198 at 30.00 PLN, total 5940.00 PLN. A from nord: 195 at 8.00 EUR, total 1560.00 EUR, their stock 500, lead time 3 days.',
  );
  expect(await here.text('resolve', '--file', order, '--format', 'shortage-csv', '--supplier', 'west')).toMatch(
    /\nwest,A,.*,195,198,30,5940,PLN/,
  );
  expect(await here.text('resolve', '--file', order, '--format', 'shortage-xlsx')).toMatch(/^PK/);
});

test.each(['resolve', 'show'])('%s gives each offer with its terms, and the price to come', async (command) => {
  const text = (await here.text(command, 'A')).replace(/ +/g, ' ');
  expect(text).toContain(
    [
      ' nord Pump 8.00 EUR active 500',
      ' list price 10.00 EUR, discount 20%, lead time 3 days',
      ' Colour: red',
      ' west Pump 40.00 PLN active 1+ 40.00, 100+ 30.00',
      ' valid until 2998-12-31, minimum order 15, in multiples of 6',
      ' from 2999-01-01: 44.00 PLN, list price 52.80 PLN\n',
    ].join('\n'),
  );
});

test("the only supplier's stock is shown, apart from ours", async () => {
  expect(await here.text('resolve', 'B')).toMatch(/None in stock\.\n.*\n +nord +Hose +5\.00 EUR +active +40\n$/);
});

test("show gives the suppliers' stock of what replaces a part, and does not repeat a part's own", async () => {
  await here.text('import', here.write('old.csv', ['sku,status,successor', 'OLD,discontinued,A']), '--source', 'erp');
  expect(await here.text('show', 'OLD')).toMatch(/Suppliers' stock of what replaces it\n.*\n +A +nord +500 +3 days\n/);
  expect(await here.text('show', 'B')).not.toContain("Suppliers' stock");
});

test("one source's offer is corrected, listed and released", async () => {
  const total = async () => (await here.json('resolve', 'B', '--quantity', '10'))[0].orderFrom[0].total;
  await here.text('correct', 'B', '--source', 'nord', '--set', 'price=4.10', '--why', 'agreed');
  expect(await here.text('corrections')).toMatch(/^SKU +Offer of +Field.*\nB +nord +price +4\.10 EUR/);
  expect(await total()).toBe('41');
  await here.text('correct', 'B', '--source', 'nord', '--release');
  expect(await total()).toBe('50');
});

test('the kind is asked with flags, and the held feed is finished once the sources are set', async () => {
  const there = workspace();
  await there.text('import', there.write('erp.csv', ERP), '--source', 'Our ERP');
  const { status, stdout } = await there.partline('import', there.write('nord.csv', NORD), '--source', 'nord');
  expect(status).toBe(3);
  expect(stdout).toMatch(/1\. nord is a supplier, Our ERP is our own\n +--kind supplier --kind 'Our ERP=own'\n/);
  expect(stdout).toMatch(/partline source set NAME --kind own\|supplier\nThen, if it is right: +partline finish 2\n/);

  await there.text('source', 'set', 'nord', '--kind', 'supplier');
  await there.text('source', 'set', 'Our ERP', '--kind', 'own');
  await there.text('finish', '2');
  expect(await there.json('resolve', 'A')).toMatchObject([{ availableUnits: 5, product: { price: '8' } }]);
  await there.text('status');
});

const list = (price: string, count = 30) => ['sku,price', ...Array.from({ length: count }, (_, n) => `P${n},${price}`)];

test('the rank is asked with flags; status tells of it if forced, of a missing kind, and of prices that end', async () => {
  const there = workspace();
  await there.text('import', there.write('a.csv', list('10')), '--source', 'a', '--full');
  const second = ['import', there.write('b.csv', list('11')), '--source', 'b', '--full'];
  expect((await there.partline(...second)).stdout).toMatch(
    /1\. Those of a.*\n +--rank -1\n.*\n +--rank 1\n.*\n +--rank 0\n/,
  );
  await there.text(...second, '--force');

  const soon = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
  await there.text('import', there.write('erp.csv', ERP), '--source', 'erp');
  const ending = there.write('c.csv', ['sku,price,qty,price_until', `A,7,9,${soon}`]);
  await there.text('import', ending, '--source', 'c', '--force');

  const { status, stdout } = await there.partline('status');
  expect(status).toBe(3);
  expect(stdout).toContain('partline source set --rank NUMBER b');
  expect(stdout).toContain('partline source set --kind supplier c');
  expect(stdout).toContain(`Prices of c run out on ${soon}`);
});

test('the guard says that a feed would change the currency, or give a number to another part', async () => {
  const there = workspace();
  const before = ['sku,name,price,currency', '100,Seal,1,EUR', '200,Valve,1,EUR'];
  const parts = (currency: string) => Array.from({ length: 200 }, (_, n) => `P${n},Part ${n},10,${currency}`);
  await there.text('import', there.write('old.csv', [...before, ...parts('EUR')]));

  const turned = await there.partline('import', there.write('pln.csv', [before[0], ...parts('PLN')]));
  expect(turned).toMatchObject({ status: 3, stdout: expect.stringMatching(/It would .*\n +P0 +currency EUR → PLN/) });
  const renumbered = there.write('new.csv', ['sku,name,replaces', '200,Seal,100', '300,Valve,200']);
  expect(await there.partline('import', renumbered)).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/It would .*\n +200 +name Valve → Seal/),
  });
});

test('a list, a search and a candidate show a collision as both parts', async () => {
  const there = workspace();
  for (const [source, row] of [
    ['bosch', '555-01,Bosch,Oil filter,4'],
    ['mann', '555-01,Mann,Air filter,9'],
  ])
    await there.text('import', there.write('one.csv', ['sku,brand,name,price', row]), '--source', source, '--force');
  for (const command of [['list'], ['search', 'filter'], ['resolve', '55501']])
    expect(await there.text(...command)).toMatch(/555-01 .* different parts: Bosch Oil filter or Mann Air filter\n/);
});

test('a list without a currency is not ranked in silence, and can be given one that lasts', async () => {
  const space = workspace();
  const load = (source, rows, ...flags) =>
    space.text(
      'import',
      space.write(`${source}.csv`, rows),
      '--source',
      source,
      '--kind',
      'supplier',
      '--rank',
      '0',
      ...flags,
    );
  const plan = async () => (await space.text('resolve', 'A', '--quantity', '1')).replace(/ +/g, ' ');
  await load('nord', ['sku,price,currency', 'A,10,EUR'], '--as-of', '2026-01-02');
  await load('west', ['sku,price', 'A,9'], '--as-of', '2026-01-01');
  expect(await plan()).toContain('Not compared: the prices of west name no currency.');

  const report = await load('west', ['sku,price', 'A,9'], '--as-of', '2026-01-01', '--currency', 'eur');
  expect(report).toContain('kept all the same, in the offers of west.');
  await load('west', ['sku,price', 'A,9.50'], '--as-of', '2026-01-03', '--full');
  expect(await plan()).toMatch(/ west 1 9.50 EUR 9.50 EUR\n nord 1 10.00 EUR 10.00 EUR\n$/);
});
