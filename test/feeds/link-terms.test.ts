import { describe, expect, test } from 'vitest';
import { readFeed } from './read-feed.ts';

async function termsOf(content, options = {}) {
  const { rows, rejected } = await readFeed(content, options);
  const links = rows.flatMap((row) => row.links).filter(({ terms }) => terms !== undefined);
  return [...links.map((link) => [`${link.old}>${link.new}`, link.terms]), ...rejected.map(({ cause }) => cause)];
}

describe('dates', () => {
  const days = async (cells, options = {}) => {
    const found = await termsOf(['old;new;effective_date', ...cells.map((cell) => `A;B;${cell}`)].join('\n'), options);
    return found.map((entry) => (typeof entry === 'string' ? entry : entry[1].from));
  };

  test.each([
    ...['2024-03-15', '2024/3/15', '20240315', '2024-03-15T23:30:00.000-08:00', '2024-03-15 00:00:00', '45366'],
    ...['15.03.2024', '15.3.24', '15. 3. 2024', '15/03/2024', '15-03-2024', '3/15/24', '3/15/2024 1:05 PM'],
    ...['15-Mar-24', 'March 15th, 2024', 'Friday, March 15, 2024', '15. März 2024', '15 marca 2024 r.', '15MAR2024'],
  ])('%s', async (cell) => expect(await days([cell])).toEqual(['2024-03-15']));

  test.each(['2023-02-29', '31/31/2024', '2024', 'March 2024', 'soon', '15 Foo 2024'])('%s is none', async (cell) => {
    expect(await days([cell])).toEqual([expect.stringContaining('is not a date')]);
  });

  test('the column shows what comes first, or else the option', async () => {
    expect(await days(['01/02/2024', '25/02/2024'])).toEqual(['2024-02-01', '2024-02-25']);
    expect(await days(['01/02/2024', '02/25/2024'])).toEqual(['2024-01-02', '2024-02-25']);
    expect(await days(['01.02.99', '0000-00-00', '-'])).toEqual(['1999-02-01']);
    expect(await days(['01.02.2024', '02.25.2024'])).toEqual(['2024-01-02', '2024-02-25']);
    expect(await days(['01/02/2024'], { dateOrder: 'mdy' })).toEqual(['2024-01-02']);
    for (const cells of [['01/02/2024'], ['24-03-15'], ['01/02/2024', '25/02/2024', '02/25/2024']]) {
      expect((await days(cells)).at(-1)).toContain('`dateOrder`');
    }
  });
});

test('a table of links has every term', async () => {
  const table = 'Old,New,Quantity,And_Or,Valid from,Valid to,Two way\nA,B,2.0,AND,2024-01-01,9999-12-31,Y\nC,D,,,,,N\n';
  expect(await termsOf(table)).toEqual([
    ['A>B', { quantity: 2, kind: 'and', from: '2024-01-01', until: '9999-12-31', twoWay: true }],
    ['C>D', { twoWay: false }],
  ]);
});

test.each([
  ['0,,,,', /whole number/],
  ['1.5,,,,', /whole number/],
  [',both,,,', /kind/],
  [',,2024-02-01,2024-01-01,', /before it begins/],
  [',,,,maybe', /two-way/],
])('the terms %s reject their row', async (cells, cause) => {
  const header = 'sku,successor,link_quantity,link_kind,link_from,link_until,link_two_way';
  expect(await termsOf(`${header}\nA,B,${cells}\n`)).toEqual([expect.stringMatching(cause)]);
});

test.each([
  ['C,D|E,B,', 'C>D C>E'],
  ['C,,A|B,', 'A>C B>C'],
  ['C,(none),B,', 'B>C'],
  ['C,,,B <- C <- D <- E', 'C>D'],
  ['C,,,A <- B <- C', 'B>C'],
  ['C,D,,B <- C <- D', 'C>D C>D'],
  [',,,A <- B <- C', 'A>B B>C'],
  ['C,,,', ''],
])('in the row %s, terms are those of %s', async (cells, expected) => {
  const found = await termsOf(`sku,successor,predecessor,chain,link_quantity\n${cells},2\n`);
  expect(found.map(([link]) => link).join(' ')).toBe(expected);
});

test("an export's row has terms", async () => {
  const table = 'partline_id,sku,predecessor,successor,link_kind\n1,A,,"B,C",and\n';
  expect(await termsOf(table)).toEqual([['A>B,C', { kind: 'and' }]]);
});

test('a record may list its links, each with its terms', async () => {
  const links = [{ successor: 'B', link_quantity: 2, link_two_way: true, link_from: null }, { successor: 'C' }];
  const records = [links, [], [{ href: 'x' }], [{ successor: 'B', link_quantity: 0 }]].map((links) => ({
    sku: 'A',
    links,
  }));
  const { rows, rejected } = await readFeed({ records });
  expect(rows.map((row) => [row.links, row.attributes])).toEqual([
    [
      [
        { old: 'A', new: 'B', terms: { quantity: 2, twoWay: true } },
        { old: 'A', new: 'C' },
      ],
      null,
    ],
    [[], null],
    [[], [['links', '[{"href":"x"}]']]],
  ]);
  expect(rejected).toMatchObject([{ line: 4, sku: 'A' }]);
});
