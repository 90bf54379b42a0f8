// Building and installing the package takes most of a minute.
// @module-tag slow
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { root, Workspace } from '../support/cli.ts';
import { manyRows, serve } from '../support/served.ts';

const checkout = new Workspace();
const user = new Workspace();

async function succeed(where: Workspace, command: string, ...args: string[]) {
  const { status, stdout, stderr } = await where.run(command, args);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

beforeAll(async () => {
  // Packing builds. A copy keeps that away from the `dist` that other tests are running.
  for (const name of ['package.json', 'tsconfig.json', 'src', 'web', 'scripts', 'sample']) {
    cpSync(join(root, name), checkout.path(name), { recursive: true });
  }
  symlinkSync(join(root, 'node_modules'), checkout.path('node_modules'));
  const tarball = (await succeed(checkout, 'npm', 'pack', '--silent')).trim();

  user.write('package.json', '{ "private": true, "type": "module" }');
  await succeed(user, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', checkout.path(tarball));
});

afterAll(() => {
  checkout.remove();
  user.remove();
});

test('the installed command imports the shipped sample and resolves', async () => {
  const partline = user.path('node_modules/.bin/partline');
  await succeed(user, partline, 'import', 'node_modules/partline/sample/catalog.csv');
  expect(await succeed(user, partline, 'resolve', 'WP-1100')).toContain('WP-1100 is replaced by WP-1200 (via WP-1150)');
  expect(existsSync(user.path('node_modules/partline/src'))).toBe(false);
});

test('the installed package serves its page, its sample, and an import that takes a process and a thread', async () => {
  const { get, post } = await serve({ program: user.path('node_modules/.bin/partline') });
  const assets = (await get('/')).text.match(/\/assets\/[^"]+/g);
  expect(assets.map((path) => path.split('.').at(-1)).sort()).toEqual(['css', 'js', 'svg']);
  for (const path of assets) expect((await get(path)).status).toBe(200);
  expect((await post('/api/sample')).status).toBe(200);
  expect((await post('/api/imports?wait', manyRows(20_000))).json).toMatchObject({ created: 20_000 });
});

test('the installed library loads, with types that need nothing else installed', async () => {
  user.write('main.ts', [
    "import { openCatalog, PartlineError, type Resolution } from 'partline';",
    "const catalog = await openCatalog('library.db');",
    'interface Part { sku: string; successor?: string }',
    "const parts: Part[] = [{ sku: 'A', successor: 'B' }, { sku: 'B' }];",
    'await catalog.importRecords(parts);',
    "const answer: Resolution = await catalog.resolve('A');",
    '// @ts-expect-error: this would pass if the types were `any`',
    'answer.nothing;',
    'console.log(answer.current.join(), PartlineError.name);',
    'await catalog.close();',
  ]);
  const compilerOptions = { strict: true, module: 'NodeNext', target: 'ES2023', skipLibCheck: false };
  user.write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['main.ts'] }));
  await succeed(user, process.execPath, join(root, 'node_modules/typescript/bin/tsc'), '-p', '.');
  expect(await succeed(user, process.execPath, 'main.js')).toBe('B PartlineError\n');
});
