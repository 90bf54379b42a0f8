// Building and installing the package takes most of a minute.
// @module-tag slow
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { root, Workspace } from '../support/cli.ts';

const clone = new Workspace();
const user = new Workspace();
const start = ['--prefix', clone.folder, '--silent', 'start'];

beforeAll(() => {
  for (const name of ['package.json', 'package-lock.json', 'tsconfig.json', 'src', 'web', 'scripts', 'sample']) {
    cpSync(join(root, name), clone.path(name), { recursive: true });
  }
});

afterAll(() => {
  clone.remove();
  user.remove();
});

test('npm start installs and builds a bare checkout, tours the sample, and leaves nothing behind', async () => {
  const env = { PARTLINE_STORE: user.path('mine.db'), npm_config_prefer_offline: 'true' };
  const { status, stdout, stderr } = await user.run('npm', start, { env });
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/^# .*\n\$ partline import sample\/catalog\.csv /);
  expect(stdout).toContain('WP-1100 is replaced by WP-1200 (via WP-1150).');
  expect(stdout).toContain('WP-1100 is replaced by WP-1300 (via WP-1150, WP-1200).');
  expect(stdout).toMatch(/partline undo 8\n.*WP-1300 is corrected.*100\+ 47\.60.*from \d{4}-\d\d-\d\d: 58\.80 EUR/s);
  expect(stdout).toMatch(/Take +40 .*\n +Order +160 .*\n.*\n +factory +162 +47\.60 EUR.*\n +wholesaler +160/);
  expect(readdirSync(user.folder)).toEqual([]);
  expect(readdirSync(clone.folder).filter((name) => name.includes('.db'))).toEqual([]);
});

test("npm start -- <args> runs the command in the caller's folder, with its exit status", async () => {
  const file = user.write('feed.csv', ['sku,price', 'A,1', 'B,abc']);
  const { status, stdout } = await user.run('npm', [...start, '--', 'import', file, '--json']);
  expect(status).toBe(3);
  expect(JSON.parse(stdout)).toMatchObject({ created: 1, rejected: 1 });
  expect(readdirSync(user.folder)).toContain('partline.db');
});

test('npm start builds again only when a source has changed', async () => {
  const version = [...start, '--', '--version'];
  await user.run('npm', version);
  expect((await user.run('npm', version)).stderr).toBe('');
  clone.write('src/cli/main.ts', "console.log('changed');");
  expect((await user.run('npm', version)).stdout).toBe('changed\n');
});
