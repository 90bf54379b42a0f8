import { writeFileSync } from 'node:fs';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { shellWord } from '../../src/cli/flags.ts';
import { writtenWorkbook } from '../feeds/workbooks.ts';
import { bin, Workspace } from '../support/cli.ts';
import { findProgram } from '../support/servers/software.ts';

const ODD_NAME = "Old $(echo x) it's";
const PROMPT = 'or Enter for 1: ';
const COMMAND = `${shellWord(process.execPath)} ${shellWord(bin)} import list.xlsx`;

/** Every second price is 0. */
const list = (prefix, count) => [
  ['sku', 'name', 'price'],
  ...Array.from({ length: count }, (_, n) => [`${prefix}${n}`, `Pump ${n}`, n % 2 ? n : 0]),
];

let here: Workspace;
beforeEach(() => {
  here = new Workspace();
  const sheets = { Parts: [...list('K', 40), ['BAD', 'Pump', -1]], [ODD_NAME]: list('X', 30) };
  writeFileSync(here.path('list.xlsx'), writtenWorkbook('xlsx', sheets));
});
afterEach(() => here.remove());

const products = async () => (await here.json('export')).map(({ sku, price }) => `${sku} ${price}`);

test('without a terminal each choice is printed as flags, which a shell takes back as they are', async () => {
  const held = await here.partline('import', 'list.xlsx');
  expect(held.status).toBe(3);
  expect(held.stdout).toMatch(
    /Which sheets are the list\?.*\n {2}1\. Parts: 41 rows of sku, name, price\n +--sheet Parts\n/,
  );
  expect(held.stdout).toMatch(/If each first choice is right: +partline finish 1/);
  expect(await here.text('feed', '1')).toContain('--sheet Parts');
  expect(await products()).toEqual([]);

  const flags = [/ 4\. Old .*\n(.*)/, /price 0 mean.*\n.*\n(.*)/].map((choice) => choice.exec(held.stdout)?.[1]);
  expect(await here.run('sh', ['-c', `${COMMAND} ${flags.join(' ')}`])).toMatchObject({ status: 0 });
  expect((await products()).slice(0, 2)).toEqual(['X0 null', 'X1 1']);
});

const TWO_PRICES = {
  Parts: [
    ['sku', 'Price', 'Price'],
    ['K1', 19, 12],
  ],
};

test('a question without a proposal fails the import, and is printed as flags too', async () => {
  writeFileSync(here.path('list.xlsx'), writtenWorkbook('xlsx', TWO_PRICES));
  const { status, stderr } = await here.partline('import', 'list.xlsx');
  expect(status).toBe(1);
  expect(stderr).toMatch(/ 2\. Price \(2\): 12\n +--map 'price=Price \(2\)'\n/);
});

test('the report counts what each sheet gave, and shows products from each', async () => {
  const { stdout } = await here.partline('import', 'list.xlsx', '--sheet', '*', '--dry-run');
  expect(stdout).toMatch(
    /\[Parts\] has 4[01] rows: 20 with a price, 0 with stock, 0 with a link\.\n +SKU +Name +Price\n/,
  );
  expect(stdout).toMatch(/it's\] has 30 rows: 15 with a price.*\n.*\n +X0 +Pump 0\n +X1 +Pump 1 +1\.00\n/);
});

test.runIf(findProgram('bash'))('a word with a control character comes back from a shell too', async () => {
  const word = "a\tb\u001b'\\$HOME";
  expect(shellWord(word)).not.toMatch(/\p{Cc}/u);
  expect((await here.run('bash', ['-c', `printf %s ${shellWord(word)}`])).stdout).toBe(word);
});

// The `script` of other systems takes other arguments.
describe.runIf(process.platform === 'linux' && findProgram('script'))('on a terminal', () => {
  /** Types the next of the keys at each prompt. */
  function typing(keys: string[], flags = '') {
    const { child, ended } = here.start('script', ['-qec', `exec ${COMMAND} ${flags}`, '/dev/null']);
    let [screen, typed] = ['', 0];
    child.stdout.on('data', (text) => {
      screen += text;
      while (typed < screen.split(PROMPT).length - 1) child.stdin.write(keys[typed++] ?? '\x04');
    });
    return ended.then((result) => ({ ...result, typed }));
  }

  test('Enter takes the proposal and a number its choice; anything else is asked again', async () => {
    const { status, stdout, typed } = await typing(['\n', '9\n', 'x\n', '2\n']);
    expect({ status, typed }).toEqual({ status: 3, typed: 4 });
    expect(stdout).toMatch(/Importing with --sheet Parts .*41 rows: 40 created/s);
    expect(stdout.match(/is negative/g)).toHaveLength(1);
    expect((await products()).slice(0, 2)).toEqual(['K0 0', 'K1 1']);
  });

  test('a question without a proposal is asked too', async () => {
    writeFileSync(here.path('list.xlsx'), writtenWorkbook('xlsx', TWO_PRICES));
    expect(await typing(['2\n'])).toMatchObject({ status: 0, typed: 1 });
    expect(await products()).toEqual(['K1 12']);
    expect((await here.partline('status')).status).toBe(0);
  });

  test('the choice of another sheet answers its questions too', async () => {
    const { status, stdout, typed } = await typing(['4\n']);
    expect({ status, typed }).toEqual({ status: 0, typed: 1 });
    expect(stdout).toMatch(/4\. Old .*\(price 0: No price\)/);
    expect((await products()).slice(0, 2)).toEqual(['X0 null', 'X1 1']);
  });

  test('the kinds and the rank are asked too', async () => {
    const rows = (price) => Array.from({ length: 30 }, (_, n) => [`K${n}`, price, 4]);
    const header = ['sku', 'price', 'qty'];
    await here.text('import', here.write('erp.csv', [header, ...rows(12)].map(String)), '--source', 'erp', '--full');
    writeFileSync(here.path('list.xlsx'), writtenWorkbook('xlsx', { Parts: [header, ...rows(9)] }));
    const { status, stdout, typed } = await typing(['1\n', '\n'], '--source nord --full');
    expect({ status, typed }).toEqual({ status: 0, typed: 2 });
    expect(stdout).toContain('Importing with --kind erp=own --kind supplier --rank -1');
    expect(await here.json('sources')).toMatchObject([{ kind: 'own' }, { kind: 'supplier', rank: -1 }]);
  });

  test.each([
    ['Ctrl-C', ['\x03'], ''],
    ['Ctrl-D', ['\n', '\x04'], ''],
    ['--dry-run', [], '--dry-run'],
    ['--json', [], '--json'],
  ])('%s leaves the questions open, and nothing is written', async (_, keys, flags) => {
    await here.text('import', here.write('other.csv', ['sku', 'A']));
    const { status, stdout, typed } = await typing(keys, flags);
    expect({ status, typed }).toEqual({ status: 3, typed: keys.length });
    expect(stdout).toMatch(/--sheet Parts|"sheet":"Parts"/);
    expect(await products()).toEqual(['A null']);
  });
});
