import { expect, onTestFinished, test } from 'vitest';
import { bin, Workspace } from '../support/cli.ts';

test.each([20_000, 200_000])('%i rows are imported within the same small heap', async (count) => {
  const workspace = new Workspace();
  onTestFinished(() => workspace.remove());
  const rows = Array.from({ length: count }, (_, n) => `P${n},${'Water pump '.repeat(30)}${n},12.50,4`);
  const feed = workspace.write('feed.csv', ['sku,name,price,quantity', ...rows]);
  const { status, stdout } = await workspace.run(process.execPath, ['--max-old-space-size=64', bin, 'import', feed]);
  expect(status).toBe(0);
  expect(stdout).toContain(`${count.toLocaleString('en')} created`);
});
