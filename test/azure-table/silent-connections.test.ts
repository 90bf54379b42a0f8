import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { TcpProxy } from '../stores/sql/tcp-proxy.ts';
import { onTableStorage } from './emulator.ts';
import { atPort } from './proxy.ts';

beforeEach(() => void vi.stubEnv('PARTLINE_SILENCE_SECONDS', '2'));

onTableStorage((store) => {
  const onEmulator = test.skipIf(store.kind.software.variable in process.env);

  onEmulator('when all idle connections have gone silent, a request tries only one of them', async () => {
    const proxy = await TcpProxy.start(await store.url());
    const raw = await store.openRaw(proxy.url);
    await raw.create();
    await Promise.all(Array.from({ length: 5 }, () => raw.getSequence('ids')));
    proxy.silenceOpenConnections();
    expect(await raw.getSequence('ids')).toBeNull();
    expect(proxy.triedInVain.size).toBeLessThanOrEqual(1);
  });

  onEmulator.for([/^GET .*filter=/, /^POST .*\$batch/])(
    'a request like %s that is swallowed is sent again',
    async (kind) => {
      const proxy = await TcpProxy.start(await store.url());
      proxy.goesSilentAt = (sent) => proxy.triedInVain.size === 0 && kind.test(sent);
      const catalog = await store.open(proxy.url);
      expect(await catalog.importRecords([{ sku: 'A' }])).toMatchObject({ created: 1 });
      expect(proxy.triedInVain.size).toBe(1);
    },
  );

  onEmulator.for(['identity', 'gzip'])(
    'a reply in the encoding %s that stops after its headers is given up',
    async (encoding) => {
      const server = createServer((_, reply) => reply.writeHead(200, { 'content-encoding': encoding }).flushHeaders());
      await once(server.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => server.close().closeAllConnections());
      const url = atPort(await store.url(), (server.address() as AddressInfo).port);
      await expect(store.open(url)).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
    },
  );
});
