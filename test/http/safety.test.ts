import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { HTTP_LIMITS } from '../../src/http/limits.ts';
import { bin, Workspace } from '../support/cli.ts';
import { serve } from '../support/served.ts';

const bearer = (token) => ({ authorization: `Bearer ${token}` });

test.for([
  [['--host', '0.0.0.0'], {}],
  [['--host', '::'], {}],
  [['--allow-host', 'parts.example'], {}],
  [['--host', '0.0.0.0'], { PARTLINE_TOKEN: '' }],
  [[], { PARTLINE_READ_TOKEN: 'reader' }],
  [[], { PARTLINE_TOKEN: 'same', PARTLINE_READ_TOKEN: 'same' }],
])('with %j and %j it refuses to start, and creates nothing', async ([args, env]) => {
  const workspace = new Workspace();
  onTestFinished(() => workspace.remove());
  const { status, stderr } = await workspace.run(process.execPath, [bin, 'serve', '--port', '0', ...args], { env });
  expect([status, workspace.snapshot()]).toEqual([2, {}]);
  expect(stderr).toContain('PARTLINE_TOKEN');
});

test('it listens on loopback, and names a port that is taken', async () => {
  const { url, workspace } = await serve();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const second = await workspace.partline('serve', '--port', new URL(url).port);
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining('EADDRINUSE') });
});

test('foreign host names, and writes from other sites, are refused', async () => {
  const { url, get, post } = await serve({ args: ['--allow-host', 'Parts.example'], env: { PARTLINE_TOKEN: 't' } });
  for (const host of ['other.example', '127.0.0.1.other.example', 'localhost.other.example:80', '192.0.2.1']) {
    expect((await get('/', { host })).status, host).toBe(403);
  }
  for (const host of ['localhost:1', '[::1]', 'parts.example']) expect((await get('/', { host })).status).toBe(200);

  const write = async (headers) => (await post('/api/ids/a', undefined, { ...bearer('t'), ...headers })).status;
  for (const origin of ['https://other.example', 'http://127.0.0.1:1', 'null']) {
    expect(await write({ origin }), origin).toBe(403);
  }
  expect(await write({ 'sec-fetch-site': 'cross-site' })).toBe(403);
  for (const origin of [url, 'https://parts.example']) expect(await write({ origin })).toBe(200);
});

test('no request can name a path or a store', async () => {
  const { get, post, workspace } = await serve();
  const path = encodeURIComponent(workspace.path('named'));
  for (const option of ['rejects', 'profile', 'store', 'path']) {
    expect((await post(`/api/imports?wait&${option}=${path}`, 'sku\nA\n')).status, option).toBe(400);
  }
  expect((await post(`/api/imports?wait&name=${path}`, 'sku\nA\n')).status).toBe(200);
  expect((await post('/api/archive', { before: '2020-01-01', to: workspace.path('named') })).status).toBe(400);
  expect((await get('/api/feeds')).json.feeds).toMatchObject([{ files: ['named'] }]);
  expect(existsSync(workspace.path('named'))).toBe(false);
  for (const other of ['/partline.db', '/assets/..%2findex.js', '/health', '/api/nothing']) {
    expect(await get(other), other).toMatchObject({ status: 404, json: { code: 'NOT_FOUND' } });
  }
});

test('a pattern that would backtrack for ever is answered', async () => {
  const { post } = await serve();
  const rule = encodeURIComponent('successor=name:^(a+)+$');
  const { json } = await post(`/api/imports?wait&extract=${rule}`, `sku,name\nA,${'a'.repeat(90)}!\n`);
  expect(json).toMatchObject({ created: 1, sampleLink: null });
});

test('what is past a limit, or malformed, is refused with its cause', async () => {
  const { get, post, send } = await serve();
  const chunked = { 'transfer-encoding': 'chunked' };
  const refusals = [
    [413, '2000 MB', await post('/api/imports', 'x', { 'content-length': HTTP_LIMITS.uploadBytes + 1 })],
    [413, '1 MB', await post('/api/orders', 'A\n'.repeat(HTTP_LIMITS.orderBytes / 2 + 1), chunked)],
    [413, '1 MB', await post('/api/resolve', { lines: ['A'.repeat(HTTP_LIMITS.jsonBytes)] }, chunked)],
    [400, 'lines', await post('/api/resolve', { lines: Array(HTTP_LIMITS.batch + 1).fill('A') })],
    [400, 'limit', await get(`/api/products?limit=${HTTP_LIMITS.pageSize + 1}`)],
    [400, 'count', await post(`/api/ids/a?count=${HTTP_LIMITS.ids + 1}`)],
    [400, 'limit', await get(`/api/feeds/1/changes?limit=${HTTP_LIMITS.pageSize + 1}`)],
    [413, '1 MB', await send('PUT', '/api/settings', { keep: '1'.repeat(HTTP_LIMITS.jsonBytes) }, chunked)],
    [400, 'sku', await get('/api/resolve')],
    [400, 'quantity', await get('/api/resolve?sku=A&quantity=1.5')],
    [400, 'date', await get('/api/resolve?sku=A&at=soon')],
    [400, 'JSON', await post('/api/resolve', '{', { 'content-type': 'application/json' })],
    [400, 'from 1 to 1000000000', await get('/api/resolve?sku=A&quantity=0')],
    [400, 'as text', await post('/api/resolve', { lines: [123] })],
    [400, 'dryRun', await post('/api/archive?dryRun=true', { before: '2020-01-01' })],
    [400, '?count=', await post('/api/ids/a', { count: 5 })],
    [
      400,
      'not -d',
      await post('/api/imports', 'sku,nameA,Pump', { 'content-type': 'application/x-www-form-urlencoded' }),
    ],
    [405, 'takes POST.', await get('/api/imports')],
    [405, 'takes POST.', await get('/api/feeds/1/undo')],
    [405, 'takes GET or PUT.', await post('/api/settings', {})],
    [405, 'takes PUT or DELETE.', await get('/api/sources/acme')],
    [415, 'application/json', await post('/api/resolve', '{}', { 'content-type': 'text/plain' })],
    [400, '--data-binary', await post('/api/orders', 'x', { 'content-type': 'multipart/form-data; boundary=x' })],
  ];
  for (const [status, cause, { json }] of refusals) {
    expect(json).toMatchObject({ status, detail: expect.stringContaining(cause) });
  }
});

test("the server's own failure goes to its log, and the caller gets only the code", async () => {
  const { get, post, stop, workspace } = await serve();
  await post('/api/imports?wait', 'sku\nA\n');
  const { DatabaseSync } = await import('@photostructure/sqlite');
  new DatabaseSync(workspace.path('partline.db')).exec('DROP TABLE partline_links');
  const { json, text } = await get('/api/resolve?sku=A');
  expect(json).toMatchObject({ status: 503, code: 'STORE_UNAVAILABLE' });
  expect(text).not.toContain('partline.db');
  expect((await stop()).stderr).toContain('partline.db');
});
