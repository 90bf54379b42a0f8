import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openCatalog } from '../../src/index.ts';

test('once a catalog is closed, its file alone holds all of it', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'partline-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const catalog = await openCatalog(join(folder, 'live.db'));
  await catalog.importRecords([{ sku: 'A', name: 'Pump' }]);
  await catalog.close();

  copyFileSync(join(folder, 'live.db'), join(folder, 'backup.db'));
  const backup = await openCatalog(join(folder, 'backup.db'));
  onTestFinished(() => backup.close());
  expect((await backup.resolve('A')).product.name).toBe('Pump');
  expect(await backup.feeds()).toMatchObject([{ state: 'finished' }]);
});
