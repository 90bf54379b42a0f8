import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workspace } from '../support/cli.ts';

const here = new Workspace();
afterAll(() => here.remove());
beforeAll(() =>
  here.text(
    'import',
    here.write('feed.csv', [
      'sku,warehouse,quantity,successor,link_quantity,link_kind,link_from',
      'A,Berlin,1,B,2,and,',
      'A,,,C,,and,',
      'B,Berlin,4,D,,,2999-01-01',
      'C,Lyon,9,,,,',
      'D,,,,,,',
    ]),
  ),
);

test('a plan reads as a pick list, as the docs show it', async () => {
  expect((await here.text('resolve', 'A', '--quantity', '4')).split('\n')).toEqual([
    'A is replaced by 2 × B and C.',
    '  Take   1  A  from Berlin',
    '  Take   4  B  from Berlin',
    '  Take   3  C  from Lyon',
    '  Order  2  B',
    '',
  ]);
});

test('a plan keeps to a day and a warehouse', async () => {
  const [plan] = await here.json('resolve', 'A', '--quantity', '2', '--warehouse', 'lyon', '--at', '2999-01-01');
  expect(plan).toMatchObject({
    supply: [{ sku: 'C', warehouse: 'Lyon', quantity: 2 }],
    short: [{ sku: 'D', quantity: 4 }],
  });
  expect((await here.partline('resolve', 'A', '--quantity', '0')).status).toBe(2);
});

test('show draws kits and lists the links that are still to come', async () => {
  const shown = await here.text('show', 'A');
  expect(shown).toContain('→ kit of 2 × B and C');
  expect(shown).toContain('From 2999-01-01, B is replaced by D.');
});

test('an order file is planned line by line, and written back', async () => {
  const order = here.write('order.csv', ['Part,Qty', 'C,6', 'C,6']);
  const { status, stdout, stderr } = await here.partline('resolve', '--file', order, '--json');
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { line: 2, short: [], attention: [{ kind: 'repeated' }] },
    { line: 3, short: [{ sku: 'C', quantity: 3 }] },
  ]);
  expect([status, stderr]).toEqual([3, expect.stringContaining('order.csv:3: The part is also on line 2.')]);
  expect((await here.partline('resolve', '--file', order, '--format', 'csv')).stdout).toContain(
    '3 of C in Lyon,3 of C,,C,6,The part is also on line 2.\r\n',
  );
});
