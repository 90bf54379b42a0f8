import { expect, test } from 'vitest';
import { manyRows, serve } from '../support/served.ts';

async function withPrices() {
  const server = await serve();
  await server.post('/api/imports?wait&source=acme&asOf=2025-01-01', 'sku,price\nA,7\n');
  await server.post('/api/imports?wait&source=other&asOf=2025-01-02', 'sku,price\nA,9\nB,1\n');
  return server;
}

test('a held feed says why, and is finished by its number', async () => {
  const { get, post } = await serve();
  await post('/api/imports?wait&full&source=acme&asOf=2020-01-01', manyRows(30));
  const { json } = await post('/api/imports?wait&full&source=acme&asOf=2020-01-02', manyRows(3));
  expect(json).toMatchObject({ held: true, delisted: 0, guard: { reasons: [{ kind: 'drop', affected: 27 }] } });
  expect((await get('/api/feeds/2')).json).toMatchObject({ state: 'held', report: { guard: json.guard } });
  expect((await post('/api/feeds/2/finish')).json).toMatchObject({ state: 'finished', delisted: 27 });
  expect((await get('/api/resolve?sku=P29')).json.state).toBe('discontinued');
});

test('a feed is undone, but not by a dry run, nor by one that is asked for in the wrong way', async () => {
  const { get, post } = await withPrices();
  expect((await post('/api/feeds/2/undo?dryRun')).json).toMatchObject({ dryRun: true, removed: 1, updated: 1 });
  expect((await post('/api/feeds/2/undo?dryrun')).status).toBe(400);
  expect((await post('/api/feeds/2/undo', { dryRun: true })).status).toBe(400);
  expect((await get('/api/resolve?sku=A')).json.product.price).toBe('9');

  expect((await post('/api/feeds/2/undo')).json).toMatchObject({ state: 'undone', removed: 1, updated: 1 });
  expect((await get('/api/resolve?sku=A')).json.product.price).toBe('7');
  expect((await post('/api/feeds/2/finish')).json).toMatchObject({ status: 409, code: 'FEED_CLOSED' });
});

test('feeds are filtered, and a history is that of the command', async () => {
  const { get, workspace } = await withPrices();
  expect((await get('/api/feeds?source=acme')).json.feeds).toMatchObject([{ feed: 1 }]);
  expect((await get('/api/feeds?limit=1')).json.feeds).toMatchObject([{ feed: 2 }]);
  const { changes } = (await get('/api/history?sku=A')).json;
  expect(changes[0]).toMatchObject({ feed: 2, field: 'price', from: '7', to: '9' });
  expect(changes).toEqual(await workspace.json('history', 'A'));
});

test('the pages of changes add up to all of them', async () => {
  const { get, post, workspace } = await serve();
  await post('/api/imports?wait', manyRows(120));
  const all = await workspace.json('feed', '1', '--changes');
  const first = (await get('/api/feeds/1/changes')).json;
  const rest = (await get(`/api/feeds/1/changes?offset=100&limit=${all.length - 100}`)).json;
  expect([first, rest]).toEqual([
    { changes: all.slice(0, 100), more: true },
    { changes: all.slice(100), more: false },
  ]);
  const some = all.filter(({ sku }) => sku.startsWith('P11'));
  expect((await get('/api/feeds/1/changes?match=p11&limit=2&count')).json).toEqual({
    changes: some.slice(0, 2),
    more: true,
    total: some.length,
  });
  expect((await get('/api/feeds/1/changes?match=p119&format=csv')).text).toContain('part,field,from,to\r\nP119,');
  expect((await get('/api/feeds/9/changes?format=csv')).status).toBe(404);
});

test('an unknown feed is not found, and one past the keep time is closed', async () => {
  const { get, send } = await withPrices();
  expect((await get('/api/settings')).json).toEqual({ keep: '45d' });
  expect((await send('PUT', '/api/settings', { keep: 'a while' })).status).toBe(400);
  expect((await send('PUT', '/api/settings', { keep: '0d' })).json).toEqual({ keep: '0d' });
  expect((await get('/api/settings')).json).toEqual({ keep: '0d' });

  expect((await get('/api/feeds/2')).json).toMatchObject({ rows: 2, options: null, report: null, undoUntil: null });
  expect((await get('/api/feeds/9')).status).toBe(404);
  for (const [route, method] of Object.entries({ changes: 'GET', rejects: 'GET', undo: 'POST' })) {
    expect((await send(method, `/api/feeds/2/${route}`)).json, route).toMatchObject({
      status: 409,
      code: 'FEED_CLOSED',
    });
    expect((await send(method, `/api/feeds/9/${route}`)).json, route).toMatchObject({ status: 404, code: 'NOT_FOUND' });
  }
});

test("a command's feed shows none of its folders, and its rejected rows only to the token that may write", async () => {
  const { get, post, workspace } = await serve({ env: { PARTLINE_TOKEN: 'writer', PARTLINE_READ_TOKEN: 'reader' } });
  const [writer, reader] = ['writer', 'reader'].map((token) => ({ authorization: `Bearer ${token}` }));
  const feed = 'sku,price\nA,1\nA,2\nB,dear\n';
  const files = [workspace.write('one.csv', feed), workspace.write('two.csv', 'sku,price\nA,3\n')];
  const flags = ['--as-of', '2025-01-01', '--rejects', workspace.path('rejects.csv')];
  await workspace.partline('import', ...files.map((file) => workspace.path(file)), ...flags);
  await workspace.partline('import', workspace.path('one.csv'), ...flags);

  const details = await get('/api/feeds/1', writer);
  expect(details.json).toMatchObject({ files, report: { rejections: [{ file: 'one.csv', line: 4 }] } });
  expect(details.json.report.notices).not.toEqual([]);
  const rejects = await get(details.json.report.rejectsFiles[0], writer);
  expect(rejects).toMatchObject({
    headers: { 'content-type': 'text/csv; charset=utf-8' },
    text: expect.stringContaining('B,dear'),
  });
  const repeated = await post('/api/imports?wait&asOf=2025-01-01', feed, writer);
  expect(repeated.json.run).toBe('repeated');
  const others = [await get('/api/feeds', writer), await post('/api/feeds/1/finish', undefined, writer)];
  for (const { text } of [details, rejects, repeated, ...others]) expect(text).not.toContain(workspace.folder);

  const forReader = await get('/api/feeds/1', reader);
  expect(forReader.json.report).toMatchObject({ rejected: 1, rejections: [] });
  expect(forReader.text).not.toContain('dear');
});
