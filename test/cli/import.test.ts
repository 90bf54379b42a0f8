import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { bin, jsonLines, root, Workspace } from '../support/cli.ts';

let here: Workspace;
beforeEach(() => {
  here = new Workspace();
});
afterEach(() => here.remove());

test('says how it read each column, one link, and the counts', async () => {
  const file = here.write('feed.csv', ['Part No,Superseded By,Colour', 'A,B,red', 'B,,blue']);
  const { status, stdout, stderr } = await here.partline('import', file);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/Part No +→ sku\n +Superseded By +→ successor \(the new number.*\n +Colour +→ attribute/);
  expect(stdout).toContain('A is replaced by B');
  expect(stdout).toContain('2 rows: 2 created, 0 updated, 0 unchanged, 0 rejected');
});

test('rejects a bad row with file, line and cause, takes the rest, and exits with 3', async () => {
  const file = here.write('feed.csv', ['sku,price', 'A,1', 'B,abc', 'C,3']);
  const { status, stdout, stderr } = await here.partline('import', file, '--json');
  expect(status).toBe(3);
  expect(stderr).toMatch(/^feed\.csv:3: .*abc.*\n$/);
  expect(jsonLines(stdout)).toMatchObject([{ rows: 3, created: 2, rejected: 1, held: false }]);
  expect((await here.json('export')).map(({ sku }) => sku)).toEqual(['A', 'C']);
});

test('a held feed exits with 3, says why and what to do, and --force finishes it', async () => {
  const rows = Array.from({ length: 30 }, (_, n) => `P${n},Part`);
  const full = ['--full', '--source', 'acme', '--as-of'];
  await here.text('import', here.write('all.csv', ['sku,name', ...rows]), ...full, '2025-01-01');
  const cutShort = ['import', here.write('few.csv', ['sku,name', ...rows.slice(0, 2)]), ...full, '2025-01-02'];

  const rehearsed = await here.partline(...cutShort, '--dry-run');
  expect(rehearsed).toMatchObject({ status: 3, stdout: expect.stringMatching(/would be held.*--force/s) });
  expect(rehearsed.stdout).not.toContain('partline finish');

  const held = await here.partline(...cutShort);
  expect(held.status).toBe(3);
  expect(held.stdout).toMatch(/held, so nothing has changed.*28 of the source's 30 products, such as:\n +P\d+ /s);
  expect(held.stdout).toMatch(/partline finish 2.*--force.*partline undo 2/s);
  expect(await here.json(...cutShort, '--force')).toMatchObject([{ held: false, delisted: 28 }]);
});

test('names the feed that outranks its rows', async () => {
  await here.text('import', here.write('new.csv', ['sku,price', 'A,9']), '--as-of', '2025-02-01');
  const text = await here.text('import', here.write('old.csv', ['sku,price', 'A,7']), '--as-of', '2025-01-01');
  expect(text).toContain('0 unchanged, 1 overruled, 0 rejected');
  expect(text).toContain('overruled by the newer feed 1 (delta, source default, as of 2025-02-01)');
});

test('says that it undoes another reading of the same file', async () => {
  const args = ['import', here.write('feed.csv', ['sku,price', 'A,"1,234"']), '--as-of', '2025-01-01', '--decimal'];
  expect(await here.text(...args, 'point')).not.toContain('same file');
  expect(await here.text(...args, 'comma')).toMatch(/Feed 1 was the same file.*undoes it/);
});

test('notes links from a number to itself, and counts those past the tenth', async () => {
  const rows = Array.from({ length: 12 }, (_, n) => `K${n},K${n}`);
  const { status, stderr } = await here.partline('import', here.write('feed.csv', ['sku,successor', ...rows]));
  expect(status).toBe(0);
  expect(stderr).toMatch(/^feed\.csv:2: note: .*K0/);
  expect(stderr).toContain('and 2 more self-links.');
});

test('reads standard input, with reading options', async () => {
  const args = ['import', '-', '--map', 'sku=Nr', '--map', 'chain=History', '--chain-order', 'newest-first'];
  const { status, stdout } = await here.run(process.execPath, [bin, ...args], { input: 'Nr,History\nC,C <- B <- A\n' });
  expect(status).toBe(0);
  expect(stdout).toContain('chain (newest first)');
  expect(await here.json('resolve', 'A')).toMatchObject([{ state: 'mentioned', current: ['C'] }]);
});

test('the store is --store, before or after the command, else PARTLINE_STORE, else ./partline.db', async () => {
  const file = here.write('feed.csv', ['sku', 'A']);
  const stores = () => Object.keys(here.snapshot()).filter((name) => name.endsWith('.db'));
  const env = { PARTLINE_STORE: 'c.db' };
  await here.run(process.execPath, [bin, '--store', 'a.db', 'import', file], { env });
  await here.run(process.execPath, [bin, 'import', file, '--store', 'b.db'], { env });
  expect(stores()).toEqual(['a.db', 'b.db']);
  await here.run(process.execPath, [bin, 'import', file], { env });
  expect(stores()).toEqual(['a.db', 'b.db', 'c.db']);
  await here.text('import', file);
  expect(stores()).toContain('partline.db');
});

const realParts = join(root, '../shared/data/ldraw-parts.tsv');

test('takes in a real parts list with no options', async ({ skip }) => {
  skip(!existsSync(realParts), 'the LDraw parts list is not part of this repository');
  expect(await here.json('import', realParts)).toMatchObject([{ rows: 18_218, created: 18_218, rejected: 0 }]);
  expect(await here.text('resolve', '100')).toContain('100 is replaced by 3665a (via 3665).');
});
