// A user who may only read cannot migrate. Making such a user needs a server that is the test's own.
import { chmodSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DONE, startProxy } from '../azure-table/proxy.ts';
import { ThrowawayServer } from '../support/servers/throwaway-server.ts';
import type { StoreKind } from '../support/store-kinds.ts';
import { forEachStore } from '../support/stores.ts';
import { dumpContents } from './dumps.ts';
import { expectWhole } from './expect-whole.ts';
import { loadOldStore, type OldStore, oldStore, openOld } from './old-store.ts';

const PASSWORD = 'only-looking';
const TOO_OLD = { code: 'STORE_TOO_OLD', message: expect.stringMatching(/older format.*as a user who may write/) };

async function expectToldWhatToDo(kind: StoreKind, old: OldStore, readerUrl: string): Promise<void> {
  const asReader = { ...old, url: readerUrl };
  const before = await dumpContents(kind, old.url);
  const refusal = await openOld(asReader).catch((error) => error);
  expect(refusal).toMatchObject(TOO_OLD);
  expect(refusal.message).not.toContain(PASSWORD);
  expect(await dumpContents(kind, old.url)).toBe(before);

  await openOld(old);
  await expectWhole(await openOld(asReader));
}

forEachStore(
  ({ kind }) => {
    test('a user who may only read is told what to do, and reads once that is done', async ({ skip }) => {
      const { software } = kind;
      skip(!software.isInstalled(), 'it needs a server of its own, and none is installed');
      const server = await ThrowawayServer.start(software);
      onTestFinished(() => server.remove());
      const create = async (name: string) => (await software.createNamespace(server.url, name)).url;
      const old = await loadOldStore(kind, { url: await create('shop'), archive: await create('attic') });
      if (kind.id === 'postgres') {
        await kind.query(old.url, `CREATE ROLE reader LOGIN PASSWORD '${PASSWORD}'`);
        await kind.query(old.url, 'GRANT USAGE ON SCHEMA shop TO reader');
        await kind.query(old.url, 'GRANT SELECT ON ALL TABLES IN SCHEMA shop TO reader');
      } else await kind.query(old.url, `GRANT SELECT ON *.* TO reader IDENTIFIED BY '${PASSWORD}'`);
      const reader = Object.assign(new URL(old.url), { username: 'reader', password: PASSWORD });
      await expectToldWhatToDo(kind, old, reader.href);
    });
  },
  (kind) => kind.query && kind.software,
);

forEachStore(
  (store) => {
    // The emulator takes any batch under a signature that allows only reading, so a proxy refuses in its place.
    test('so is one whose writes table storage forbids', async () => {
      const old = await oldStore(store);
      const reader = await startProxy(old.url, ({ isWrite }) => (isWrite ? { lands: false, reply: 403 } : DONE));
      await expectToldWhatToDo(store.kind, old, reader.url);
    });
  },
  (kind) => !kind.query,
);

forEachStore(
  (store) => {
    test('so is one who may not write to the file', async () => {
      const old = await oldStore(store);
      // Even a reader needs to make SQLite's files beside it.
      for (const path of [old.url, old.archive]) chmodSync(dirname(path), 0o777);
      for (const path of [old.url, old.archive]) chmodSync(path, 0o444);
      // File modes do not bind root.
      const isRoot = process.geteuid?.() === 0;
      if (isRoot) process.seteuid('nobody');
      try {
        await expect(openOld(old)).rejects.toMatchObject(TOO_OLD);
      } finally {
        if (isRoot) process.seteuid(0);
      }
    });
  },
  (kind) => !kind.software,
);
