// A user who may only read cannot migrate. Making such a user needs a server that is the test's own.
import { chmodSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { DONE, startProxy } from '../azure-table/proxy.ts';
import { setClock } from '../catalog/clock.ts';
import { day } from '../support/dated-feed.ts';
import { ThrowawayServer } from '../support/servers/throwaway-server.ts';
import type { StoreKind } from '../support/store-kinds.ts';
import { forEachStore } from '../support/stores.ts';
import { dumpContents, type OldFormat } from './dumps.ts';
import { expectWhole } from './expect-whole.ts';
import { expectWhole as expectWholeOfFormat2 } from './format-2/expect-whole.ts';
import { loadOldStore, type OldStore, oldStore, openOld } from './old-store.ts';

const FORMATS: OldFormat[] = [1, 2];
const PASSWORD = 'only-looking';
const PUMPS_SUCCESSOR = "SELECT successor FROM partline_successors WHERE sku = 'PUMP'";
const TOO_OLD = { code: 'STORE_TOO_OLD', message: expect.stringMatching(/older format.*as a user who may write/) };

async function expectToldWhatToDo(kind: StoreKind, old: OldStore, readerUrl: string, format: OldFormat): Promise<void> {
  const asReader = { ...old, url: readerUrl };
  const before = await dumpContents(kind, old.url, format);
  const refusal = await openOld(asReader).catch((error) => error);
  expect(refusal).toMatchObject(TOO_OLD);
  expect(refusal.message).not.toContain(PASSWORD);
  expect(await dumpContents(kind, old.url, format)).toBe(before);

  await openOld(old);
  setClock(day(11));
  await (format === 1 ? expectWhole : expectWholeOfFormat2)(await openOld(asReader));
}

forEachStore(
  ({ kind }) => {
    let server: ThrowawayServer;
    beforeAll(async () => {
      server = await ThrowawayServer.start(kind.software);
    });
    afterAll(() => server?.remove());

    const create = async (name: string) => (await kind.software.createNamespace(server.url, name)).url;
    const load = async (name: string, format: OldFormat) =>
      loadOldStore(kind, { url: await create(name), archive: await create(`${name}_attic`) }, format);
    const urlFor = (username: string, url: string) =>
      Object.assign(new URL(url), { username, password: PASSWORD }).href;

    test.for(FORMATS)(
      'a user who may only read format %i is told what to do, and then reads all as before',
      async (format) => {
        const name = `shop${format}`;
        const old = await load(name, format);
        if (kind.id === 'postgres') {
          await kind.query(old.url, `CREATE ROLE ${name} LOGIN PASSWORD '${PASSWORD}'`);
          await kind.query(old.url, `GRANT USAGE ON SCHEMA ${name} TO ${name}`);
          await kind.query(old.url, `GRANT SELECT ON ALL TABLES IN SCHEMA ${name} TO ${name}`);
        } else await kind.query(old.url, `GRANT SELECT ON ${name}.* TO ${name} IDENTIFIED BY '${PASSWORD}'`);
        await expectToldWhatToDo(kind, old, urlFor(name, old.url), format);
        expect(await kind.query(urlFor(name, old.url), PUMPS_SUCCESSOR)).toEqual([['PUMP-2']]);
      },
    );

    test.runIf(kind.id === 'mysql')('the documented rights are enough, and the view keeps its own', async () => {
      const old = await load('depot', 2);
      const grant = (rights: string, user: string) =>
        kind.query(old.url, `GRANT ${rights} TO ${user} IDENTIFIED BY '${PASSWORD}'`);
      await grant('SELECT ON depot.partline_successors', 'viewer');
      await grant('SELECT, INSERT, UPDATE, DELETE, CREATE, CREATE VIEW, ALTER ON depot.*', 'upgrader');
      const asUpgrader = { ...old, url: urlFor('upgrader', old.url) };
      await expect(openOld(asUpgrader)).rejects.toMatchObject({ ...TOO_OLD, message: expect.stringContaining('DROP') });
      expect(Number((await kind.query(old.url, 'SELECT version FROM partline_format'))[0][0])).toBe(2);

      await grant('DROP ON depot.partline_successors', 'upgrader');
      setClock(day(11));
      await expectWholeOfFormat2(await openOld(asUpgrader));
      expect(await kind.query(urlFor('viewer', old.url), PUMPS_SUCCESSOR)).toEqual([['PUMP-2']]);
    });
  },
  (kind) => kind.query && kind.software?.isInstalled(),
);

forEachStore(
  (store) => {
    // The emulator takes any batch under a signature that allows only reading, so a proxy refuses in its place.
    test.for(FORMATS)('so is one whose writes table storage forbids, in format %i', async (format) => {
      const old = await oldStore(store, format);
      const reader = await startProxy(old.url, ({ isWrite }) => (isWrite ? { lands: false, reply: 403 } : DONE));
      await expectToldWhatToDo(store.kind, old, reader.url, format);
    });
  },
  (kind) => !kind.query,
);

forEachStore(
  (store) => {
    test.for(FORMATS)('so is one who may not write to the file, in format %i', async (format) => {
      const old = await oldStore(store, format);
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
