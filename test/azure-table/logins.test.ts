import { readFileSync } from 'node:fs';
import tls from 'node:tls';
import { AzureNamedKeyCredential, generateAccountSas } from '@azure/data-tables';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { connectionOf } from '../../src/stores/azure-table/connection.ts';
import { azurite, tableService } from '../support/servers/azurite.ts';
import { ThrowawayServer } from '../support/servers/throwaway-server.ts';
import { onTableStorage } from './emulator.ts';
import { DONE, startProxy } from './proxy.ts';

// The real credential would ask the machine's metadata address, so this file never loads it.
const getToken = vi.hoisted(() => vi.fn());
vi.mock('@azure/identity', () => ({
  DefaultAzureCredential: class {
    getToken = getToken;
  },
}));

const setting = (url: string, name: string) => RegExp(`${name}=([^;]*)`).exec(url)[1];

/** The emulator checks a token's claims, but not its signature. */
function tokenFor(scope: string) {
  const now = Math.floor(Date.now() / 1000);
  const claims = { aud: new URL(scope).origin, iss: 'https://sts.windows.net/x/', iat: now, nbf: 0, exp: now + 3600 };
  const parts = [{ alg: 'none' }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'));
  return { token: `${parts.join('.')}.`, expiresOnTimestamp: claims.exp * 1000 };
}

function signed(url: string, before: string): string {
  const key = new AzureNamedKeyCredential(setting(url, 'AccountName'), setting(url, 'AccountKey'));
  const permissions = { query: true, add: true, update: true, delete: true, write: true };
  const signature = generateAccountSas(key, { permissions, resourceTypes: 'co' });
  return url.replace(/AccountName=[^;]*;AccountKey=[^;]*/, `SharedAccessSignature=${before}${signature}`);
}

test.for([
  ['AccountName=shop', 'https://shop.table.core.windows.net/partline'],
  ['accountname=shop; EndpointSuffix=core.example;TablePrefix=b;', 'https://shop.table.core.example/b'],
  ['TableEndpoint=https://shop.example/', 'https://shop.example/partline'],
])('%s names a place and holds no secret', ([settings, place]) => {
  expect(connectionOf(`azure-table:${settings}`)).toMatchObject({
    location: `azure-table:${place}`,
    hasCredential: true,
  });
});

test.for([
  '',
  'TablePrefix=shop',
  'AccountName=shop;AcountKey=c2VjcmV0',
  'AccountName=shop,AccountKey=c2VjcmV0',
  'AccountName=shop;AccountKey=;EndpointSuffix=core.example',
  'TableEndpoint=https://shop.example/?sig=c2VjcmV0',
  'TableEndpoint=http://shop.example/',
])('"%s" starts no login', (settings) => {
  const refusal = { code: 'INVALID_OPTION', message: expect.not.stringContaining('c2VjcmV0') };
  expect(() => connectionOf(`azure-table:${settings}`)).toThrow(expect.objectContaining(refusal));
});

onTableStorage((store) => {
  async function expectWorking(url: string) {
    const catalog = await store.open(url);
    await catalog.importRecords([{ sku: 'A', successor: 'B' }, { sku: 'B' }]);
    expect((await catalog.resolve('A')).current).toEqual(['B']);
  }

  test('a signature may begin with its question mark', async () => {
    await expectWorking(signed(await store.url(), '?'));
  });

  // On the emulator, a signature that allows queries allows new tables too, so a proxy refuses those.
  test('a login that may not create tables is told which is missing, and uses those made for it', async () => {
    const url = await store.url();
    const [service, prefix] = [tableService(url), setting(url, 'TablePrefix')];
    for (const table of ['items', 'index', 'records']) await service.createTable(prefix + table);
    const proxy = await startProxy(url, ({ table }) => (table === '' ? { lands: false, reply: 403 } : DONE));
    await expect(expectWorking(proxy.url)).rejects.toThrow(`${prefix}archive is missing, and this login may not`);
    await service.createTable(`${prefix}archive`);
    await expectWorking(proxy.url);
  });

  // The emulator deletes a table at once, so a proxy answers as the service does meanwhile.
  test('a table that is still being deleted is waited for', async () => {
    let refusals = 6;
    const proxy = await startProxy(await store.url(), ({ table }) =>
      table === '' && refusals-- > 0 ? { lands: false, reply: 409, code: 'TableBeingDeleted' } : DONE,
    );
    await expectWorking(proxy.url);
    expect(proxy.requests.filter(({ table }) => table === '')).toHaveLength(6 + 4);
  });

  describe('without a key', () => {
    let server: ThrowawayServer;
    const keyless = (prefix: string) =>
      `${server.url.replace(/AccountName=.*?;AccountKey=.*?;/, '')};TablePrefix=${prefix}`;

    beforeAll(async () => {
      const { connect } = tls;
      const takingTokens: typeof azurite = {
        ...azurite,
        serve(site) {
          const { certificate, key } = site.tls;
          // The certificate is for `localhost`, but the SDK takes an endpoint of that name for Cosmos DB's emulator.
          const trust = { ca: readFileSync(certificate), servername: 'localhost' };
          vi.spyOn(tls, 'connect').mockImplementation((options: unknown) =>
            connect({ ...(options as object), ...trust }),
          );
          return [...azurite.serve(site), '--oauth', 'basic', '--cert', certificate, '--key', key];
        },
        url: (site) => azurite.url(site).replace('http:', 'https:'),
      };
      server = await ThrowawayServer.start(takingTokens, { tls: true });
    });
    afterAll(() => server?.remove());
    beforeEach(() => void getToken.mockReset().mockImplementation(async ([scope]) => tokenFor(scope)));

    test("the machine's Entra login is used, and asked again if it fails on the way", async () => {
      getToken.mockImplementationOnce(async ([scope]) => tokenFor(scope)).mockRejectedValueOnce(new Error('Busy'));
      await expectWorking(keyless('entra'));
      expect(getToken).toHaveBeenCalledWith(['https://storage.azure.com/.default'], expect.anything());
    });

    test('a token that the service does not take is a refusal', async () => {
      getToken.mockImplementation(async () => tokenFor('https://elsewhere.example'));
      await expect(store.open(keyless('wrong'))).rejects.toThrow(/403/);
    });

    test('a machine that is not signed in is told how to be', async () => {
      getToken.mockRejectedValue(new Error('No credential worked. Details follow\nand go on'));
      await expect(store.open(keyless('nobody'))).rejects.toThrow(/login failed \(No credential worked\); .*az login/);
    });

    // It comes last, since it leaves the package missing.
    test('without the optional package, the error says what to install', async () => {
      vi.doMock('@azure/identity', () => Promise.reject(new Error('Cannot find package')));
      await expect(store.open(keyless('bare'))).rejects.toThrow('npm install @azure/identity');
    });
  });
});
