import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openCatalog } from '../../src/index.ts';
import { SqliteConnection } from '../../src/stores/sql/dialects/sqlite-connection.ts';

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

test('a backup that VACUUM INTO has made is in WAL mode again after its first write', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'partline-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  async function importAndAsk(name: string, sql: string) {
    const catalog = await openCatalog(join(folder, name));
    await catalog.importRecords([{ sku: 'A' }]).finally(() => catalog.close());
    const file = new SqliteConnection(join(folder, name));
    onTestFinished(() => file.close());
    return file.query(sql, []);
  }
  await importAndAsk('live.db', `VACUUM INTO '${join(folder, 'backup.db')}'`);
  expect(await importAndAsk('backup.db', 'PRAGMA journal_mode')).toEqual([['wal']]);
});
