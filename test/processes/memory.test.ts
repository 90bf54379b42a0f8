// The feed is 70 MB.
// @module-tag slow
import { expect, onTestFinished, test } from 'vitest';
import { bin, Workspace } from '../support/cli.ts';

test('a feed that is larger than the heap is imported', async () => {
  const count = 100_000;
  const workspace = new Workspace();
  onTestFinished(() => workspace.remove());
  const rows = Array.from({ length: count }, (_, n) => `P${n},${'Water pump '.repeat(62)}${n},12.50,4`);
  const feed = workspace.write('feed.csv', ['sku,name,price,quantity', ...rows]);
  const { status, stdout } = await workspace.run(process.execPath, ['--max-old-space-size=64', bin, 'import', feed]);
  expect(status).toBe(0);
  expect(stdout).toContain(`${count.toLocaleString('en')} created`);
});
