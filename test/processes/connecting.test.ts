import { expect, onTestFinished, test } from 'vitest';
import { delta } from '../support/dated-feed.ts';
import { freePort, ThrowawayServer } from '../support/servers/throwaway-server.ts';
import { forEachStore, type TestStore } from '../support/stores.ts';
import { Site } from './site.ts';

const PASSWORD = 'hunter2secret';
const FEED = delta(1, [{ sku: 'A' }]);

function changed(url: string, parts: Partial<URL>): string {
  return Object.assign(new URL(url), parts).href;
}

async function expectRefusal(url: string, cause: RegExp, password = PASSWORD) {
  const site = new Site(url);
  const { status, stdout, stderr } = await site.start(...site.importing(FEED)).ended;
  expect([1, 2], stderr).toContain(status);
  expect(stdout).toBe('');
  expect(stderr).toMatch(/^[^\n]+\.\n$/);
  expect(stderr).toMatch(cause);
  if (password) expect(stderr).not.toContain(password);
}

function defineTests(store: TestStore) {
  const { software } = store.kind;
  // Shorter than the time for which a connection that once worked is tried again.
  const soon = { timeout: 20_000 };

  test('a refused login gives one sentence, without the password', soon, async () => {
    const url = changed(await store.url(), { username: 'stranger', password: PASSWORD });
    await expectRefusal(url, /stranger/);
  });

  test('so does a server that is down', soon, async () => {
    const port = String(await freePort());
    await expectRefusal(changed(await store.url(), { hostname: '127.0.0.1', port, password: PASSWORD }), RegExp(port));
  });

  test('so does a database that does not exist', soon, async () => {
    const url = changed(await store.url(), { pathname: 'no_such_database' });
    await expectRefusal(url, /no_such_database/, new URL(url).password);
  });

  test('so does a URL that is misspelt', soon, async () => {
    const { protocol } = new URL(await store.url());
    const port = await freePort();
    await expectRefusal(`${protocol}//shop:${PASSWORD}@127.0.0.1:port/shop`, /URL/);
    await expectRefusal(`${protocol}//shop:a/b#${PASSWORD}@127.0.0.1:${port}/shop`, /URL/);
    await expectRefusal(`x${protocol}//shop:${PASSWORD}@127.0.0.1:${port}/shop`, /postgres.*mysql/i);
  });

  test('TLS is asked for in the URL, and the certificate is checked', async ({ skip }) => {
    skip(!software.isInstalled(), 'it needs a server of its own, and none is installed');
    const server = await ThrowawayServer.start(software, { tls: true });
    onTestFinished(() => server.remove());
    const { url } = await software.createNamespace(server.url, 'shop');
    const { password, tls } = server.site;
    const checked = new URL(changed(url, { hostname: 'localhost' }));
    checked.searchParams.set('sslmode', 'verify-full');
    await expectRefusal(checked.href, /certificate/, password);

    checked.searchParams.set('sslrootcert', tls.certificate);
    const site = new Site(checked.href);
    expect(await site.json(...site.importing(FEED))).toMatchObject([{ created: 1 }]);
    // The certificate is for the name, not for the address.
    await expectRefusal(changed(checked.href, { hostname: '127.0.0.1' }), /cert/, password);
  });
}

forEachStore(defineTests, (kind) => kind.query && kind.software);
