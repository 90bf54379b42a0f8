// These tests create databases, and so need a server of their own.
import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findProgram } from '../../support/servers/software.ts';
import { ThrowawayServer } from '../../support/servers/throwaway-server.ts';
import { forEachStore, type TestStore } from '../../support/stores.ts';

function defineTests(store: TestStore) {
  const { software, query } = store.kind;
  let server: ThrowawayServer;
  beforeAll(async () => {
    server = await ThrowawayServer.start(software);
  });
  afterAll(() => server?.remove());

  async function databaseIn(encoding: string, name = encoding.toLowerCase()): Promise<string> {
    await query(server.url, `CREATE DATABASE ${name} ENCODING '${encoding}' TEMPLATE template0 LOCALE_PROVIDER libc`);
    return Object.assign(new URL(server.url), { pathname: name }).href;
  }

  function dumpAndRestore(from: string, to: string): void {
    execFileSync('psql', ['--set=ON_ERROR_STOP=1', to], { input: execFileSync('pg_dump', [from]) });
  }

  test.for(['LATIN1', 'WIN1251', 'EUC_JP'])('a database in %s is refused by name', async (encoding) => {
    await expect(store.open(await databaseIn(encoding))).rejects.toMatchObject({
      code: 'STORE_FOREIGN',
      message: expect.stringMatching(`encoding ${encoding}.*UTF8.*pg_dump`),
    });
  });

  test.runIf(findProgram('pg_dump'))(
    'a catalog that is in such a database already opens, and is whole after the way out that is named',
    async () => {
      const [first, latin, last] = [
        await databaseIn('UTF8', 'first'),
        await databaseIn('LATIN1', 'old'),
        await databaseIn('UTF8', 'last'),
      ];
      const original = await store.open(first);
      await original.importRecords([{ sku: 'Ö-1', name: 'Ölfilter für Traktoren', successor: 'É-2' }, { sku: 'É-2' }]);
      dumpAndRestore(first, latin);
      const old = await store.open(latin);
      expect(await old.resolve('ö-1')).toEqual(await original.resolve('ö-1'));
      await expect(old.importRecords([{ sku: 'Ж-1' }], { dryRun: true })).rejects.toThrow(/LATIN1.*pg_dump/);

      dumpAndRestore(latin, last);
      const moved = await store.open(last);
      expect(await moved.resolve('ö-1')).toEqual(await original.resolve('ö-1'));
      expect(await moved.check()).toMatchObject({ ok: true });
    },
  );

  test('SQL_ASCII holds all text', async () => {
    const catalog = await store.open(await databaseIn('SQL_ASCII'));
    await catalog.importRecords([{ sku: 'Ж-🔧', name: 'Насос 部品' }]);
    expect((await catalog.resolve('ж-🔧')).product.name).toBe('Насос 部品');
    expect(JSON.stringify(await catalog.search('насос'))).toContain('Ж-🔧');
    expect(await catalog.check()).toMatchObject({ ok: true });
  });
}

forEachStore(defineTests, ({ id, software }) => id === 'postgres' && software.isInstalled());
