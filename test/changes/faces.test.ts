import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { SqliteConnection } from '../../src/stores/sql/dialects/sqlite-connection.ts';
import { jsonLines, root, Workspace } from '../support/cli.ts';
import { manyRows, serve } from '../support/served.ts';

function workspace() {
  const here = new Workspace();
  onTestFinished(() => here.remove());
  return here;
}

test('the command prints every page, or one with a limit, and then its cursor', async () => {
  const here = workspace();
  await here.text('import', here.write('parts.csv', manyRows(1200)));
  const all = jsonLines(await here.text('changes'));
  expect([all.length, all.at(-1).more]).toEqual([1201, false]);
  expect(await here.json('changes', '--limit', '1')).toEqual([all[0], { cursor: expect.any(String), more: true }]);
  expect(await here.partline('changes', '--after', 'x')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/--after/),
  });
});

test("the guide's mirror equals the export, and starts again when it is told to", async () => {
  const here = workspace();
  mkdirSync(here.path('node_modules'));
  symlinkSync(root, here.path('node_modules/partline'), 'junction');
  here.write('mirror.mjs', /```js\n(.*?)```/s.exec(readFileSync(join(root, 'docs/guide.md'), 'utf8'))[1]);
  async function expectInStep() {
    expect(await here.run(process.execPath, ['mirror.mjs'])).toMatchObject({ status: 0, stderr: '' });
    const { products } = JSON.parse(readFileSync(here.path('mirror.json'), 'utf8'));
    expect(new Set(products)).toEqual(new Set(await here.json('export')));
  }
  await here.text('import', here.write('1.csv', ['sku,successor', 'a,B', 'B,']));
  await expectInStep();
  await here.text('import', here.write('2.csv', ['sku,successor', 'A,B', 'B,C']));
  await expectInStep();
  await here.text('settings', '--keep', '0d');
  await here.text('import', here.write('3.csv', ['sku', 'C']));
  await expectInStep();
});

test('the API waits for the next change, and streams the export', async () => {
  const { get, post, workspace } = await serve();
  await post('/api/imports?wait=true', manyRows(3));
  const { cursor } = (await get('/api/changes')).json;
  expect((await get(`/api/changes?after=${cursor}&wait=1`)).json).toMatchObject({ changes: [], more: false });

  const waiting = get(`/api/changes?after=${cursor}&wait=60`);
  await post('/api/imports?wait=true', 'sku,price\nP1,7\n');
  expect((await waiting).json.changes).toMatchObject([{ sku: 'P1', product: { price: '7' } }]);
  expect(await get('/api/changes?after=x')).toMatchObject({ status: 400, json: { option: 'after' } });

  expect((await get('/api/export')).text).toBe(await workspace.text('export'));
  expect((await get('/api/export?format=csv')).text).toBe(await workspace.text('export', '--format', 'csv'));
});

test('an export that fails on its way breaks the connection', async () => {
  const { get, post, workspace } = await serve();
  await post('/api/imports?wait=true', manyRows(600));
  const file = new SqliteConnection(workspace.path('partline.db'));
  file.execute("UPDATE partline_products SET facts = '{' WHERE sku_key = 'p99'", []);
  file.close();
  await expect(get('/api/export')).rejects.toThrow(/aborted|hang up|ECONNRESET/);
});
