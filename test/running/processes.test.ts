import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { HTTP_LIMITS } from '../../src/http/limits.ts';
import { startServer } from '../../src/http/server.ts';
import { openCatalog } from '../../src/index.ts';
import { bin, Workspace } from '../support/cli.ts';
import { temporaryFilesOf } from '../support/files.ts';
import { manyRows, serve } from '../support/served.ts';

const onLinux = test.runIf(process.platform === 'linux');
const POLLING = { timeout: 60_000, interval: 10 };

let here: Workspace;
beforeEach(() => {
  here = new Workspace();
});
afterEach(() => here.remove());

test('a failed import shows in every face, with its cause only for those who may write', async () => {
  const { get, post, workspace } = await serve({ env: { PARTLINE_TOKEN: 'writer', PARTLINE_READ_TOKEN: 'reader' } });
  const [writer, reader] = ['writer', 'reader'].map((token) => ({ authorization: `Bearer ${token}` }));
  await workspace.partline('import', workspace.path(workspace.write('w.csv', ['wind,rain', '3,4'])));
  expect(await workspace.partline('status')).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/feed 1, failed with FEED_UNUSABLE.*partline undo 1/s),
  });
  expect(await workspace.text('feed', '1')).toMatch(/failed, and changed nothing.*w\.csv.*column/s);
  expect((await get('/api/status', reader)).json).toMatchObject({ ok: false, concerns: [{ kind: 'failed', feed: 1 }] });
  const { text } = await get('/api/feeds', writer);
  expect(text).toContain('column');
  expect(text).not.toContain(workspace.folder);
  expect((await get('/api/feeds', reader)).text).not.toContain('column');

  expect((await post('/api/sample', undefined, writer)).status).toBe(200);
  expect(await workspace.text('undo', '1')).toContain('dismissed');
  expect(await workspace.json('status')).toEqual([{ ok: true, concerns: [] }]);
});

/** A limit on the size of files cuts a write short, as a full disk does. */
const withFilesUpTo = (kilobytes: number, command: string) =>
  here.run('bash', ['-c', `ulimit -f ${kilobytes}; "$0" "$1" ${command}`, process.execPath, bin]);

onLinux('an export whose last write is cut short fails', async () => {
  await here.text('import', here.write('parts.csv', manyRows(140)));
  const { status, stderr } = await withFilesUpTo(33, 'export > out.jsonl');
  expect(statSync(here.path('out.jsonl')).size).toBe(33 * 1024);
  expect([status, stderr]).toEqual([1, expect.stringContaining('could not be written')]);
});

onLinux('so does an import whose rejected rows do not fit', async () => {
  here.write('parts.csv', ['sku,price', 'A,1', ...Array.from({ length: 30 }, (_, n) => `P${n},-5`)]);
  const { status, stderr } = await withFilesUpTo(1, 'import parts.csv --rejects out.csv --dry-run');
  expect([status, stderr]).toEqual([1, expect.stringContaining('cannot be written here (EFBIG)')]);
});

onLinux('SIGKILL leaves no copy of standard input', async () => {
  const { child, ended } = here.start(process.execPath, [bin, 'import', '-'], { TMPDIR: here.folder });
  child.stdin.write(manyRows(3));
  await expect.poll(() => temporaryFilesOf(child.pid, here.folder), POLLING).toEqual([manyRows(3).length]);
  child.kill('SIGKILL');
  await ended;
  expect(readdirSync(here.folder)).toEqual([]);
});

onLinux('nor does it leave an upload, or the rejected rows of a job', async () => {
  const { url, pid, post, stop, workspace } = await serve();
  await post('/api/imports?wait', 'sku,price\nA,dear\n');
  const upload = request(`${url}/api/imports`, { method: 'POST' }).on('error', () => {});
  upload.write(manyRows(3));
  await expect.poll(() => temporaryFilesOf(pid, workspace.folder), POLLING).toContain(manyRows(3).length);
  await stop('SIGKILL');
  expect(readdirSync(workspace.folder).filter((name) => !name.startsWith('partline.db'))).toEqual([]);
});

test('stalled uploads time out, and make room for others', async () => {
  const store = here.path('parts.db');
  const catalog = await openCatalog(store);
  const server = await startServer(catalog, { store, host: '127.0.0.1', port: 0, log: () => {} });
  onTestFinished(() => server.stop().then(() => catalog.close()));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const statuses: number[] = [];
  function upload() {
    const sent = request(`${server.url}/api/imports`, { method: 'POST', agent: false }).on('error', () => {});
    sent.on('response', (response) => statuses.push(response.resume().statusCode)).write('sku\nA\n');
    return sent;
  }
  await Promise.race(Array.from({ length: HTTP_LIMITS.openImports + 1 }, () => once(upload(), 'response')));
  while (statuses.length <= HTTP_LIMITS.openImports) {
    vi.advanceTimersByTime(HTTP_LIMITS.idleSeconds * 1000);
    await setImmediate();
  }
  vi.useRealTimers();
  await once(upload().end(), 'response');
  expect(statuses).toEqual([429, ...Array(HTTP_LIMITS.openImports).fill(408), 202]);
});
