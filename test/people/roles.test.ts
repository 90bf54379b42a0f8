import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { mayCall, ROLES, ROUTE_ROLES } from '../../src/http/roles.ts';
import { openCatalog } from '../../src/index.ts';
import { scratchPath } from '../support/files.ts';
import { serve } from '../support/served.ts';
import { fillWithPrices, LAST_WEEK, NEXT_MONTH, SECRET, SKUS } from './priced-catalog.ts';

const bearer = (token) => ({ authorization: `Bearer ${token}` });

const COUNTER = 'me resolve resolveMany resolveFile show search countMatches list facets export changes history feeds';
const READER = `${COUNTER} feed feedChanges priceHistory sources corrections problems settings status`;
const BUYER = `${READER} upload removeUpload feedProgress import followImport cancelImport rejects feedRejects finishFeed undo correct waitingFiles answerFile discardFile`;
const ADMIN = `${BUYER} setSource removeSource changeSettings tokens addToken removeToken archive restore takeIds importSample`;

async function open(store: string) {
  const catalog = await openCatalog(store);
  onTestFinished(() => catalog.close());
  return catalog;
}

/** A server with a token of each role. */
async function serveWithTokens(env = {}) {
  const store = scratchPath('catalog.db');
  const catalog = await open(store);
  const as: Record<string, object> = {};
  for (const role of ['counter', 'buyer', 'admin'] as const)
    as[role] = bearer((await catalog.addToken(`the ${role}`, { role })).token);
  return { ...(await serve({ env: { PARTLINE_STORE: store, ...env } })), store, catalog, as };
}

function routesIn({ paths }) {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { operationId }]) => ({ method: method.toUpperCase(), path, operationId })),
  );
}

test('every route lets in the roles that may use it, and no output shows a token', async () => {
  const env = { PARTLINE_TOKEN: 'for-writing', PARTLINE_READ_TOKEN: 'for-reading' };
  const { url, get, send, stop, as } = await serveWithTokens(env);
  const routes = routesIn((await get('/openapi.json')).json);
  expect(routes.map(({ method, path }) => `${method} ${path.replace(/\{(\w+)\}/g, ':$1')}`).sort()).toEqual(
    Object.keys(ROUTE_ROLES).sort(),
  );
  expect([null, ...ROLES].filter((role) => mayCall(role, 'GET /api/unlisted'))).toEqual([]);

  const callers = [
    [{}, ''],
    [bearer('wrong'), ''],
    [as.counter, COUNTER],
    [bearer('for-reading'), READER],
    [as.buyer, BUYER],
    [as.admin, ADMIN],
    [bearer('for-writing'), ADMIN],
  ] as const;
  for (const { method, path, operationId } of routes) {
    const refusals = [];
    for (const [headers] of callers) {
      // Most routes refuse the parameter, which spares doing their work. Access is decided before that.
      const { status } = await send(method, `${path.replace(/\{\w+\}/g, '1')}?unknown`, undefined, headers);
      refusals.push([401, 403].includes(status) && status);
    }
    const expected = callers.map(([, may]) => !`health ${may}`.split(' ').includes(operationId) && (may ? 403 : 401));
    expect(refusals, operationId).toEqual(expected);
  }
  for (const path of ['/%61pi/feeds', '/api/nothing']) expect((await get(path)).status, path).toBe(401);
  expect((await fetch(`${url}/api/sources`, { method: 'HEAD', headers: { ...as.counter } })).status).toBe(403);
  expect((await get('/')).status).toBe(200);

  const seenAs = async (headers) => [
    (await get('/api/me', headers)).json,
    (await get('/api/health', headers)).json.access,
  ];
  expect(await Promise.all(callers.slice(2).map(([headers]) => seenAs(headers)))).toEqual([
    [{ name: 'the counter', role: 'counter' }, 'read'],
    [{ name: 'PARTLINE_READ_TOKEN', role: 'reader' }, 'read'],
    [{ name: 'the buyer', role: 'buyer' }, 'write'],
    [{ name: 'the admin', role: 'admin' }, 'write'],
    [{ name: 'PARTLINE_TOKEN', role: 'admin' }, 'write'],
  ]);
  expect(JSON.stringify(await stop())).not.toMatch(/for-|partline_/);
});

test("no route that a counter may use shows it a source's own price", async () => {
  const { get, send, catalog, as } = await serveWithTokens();
  await fillWithPrices(catalog);
  const days = ['', `&at=${LAST_WEEK}`, `&at=${NEXT_MONTH}`];
  const ofEach = (more = '') => SKUS.flatMap((sku) => days.map((day) => `sku=${sku}${more}${day}`));
  const queries = {
    resolve: ofEach('&quantity=10'),
    show: ofEach(),
    history: ['sku=PUMP', 'sku=FUSE'],
    resolveFile: ['quantity=10', 'quantity=10&format=csv', 'quantity=10&format=shortage-csv'],
    search: ['q=pump', 'q=gone', 'q=twin'],
    list: ['', 'archived'],
    export: ['archived', 'archived&format=csv', `format=csv&at=${NEXT_MONTH}`],
    countMatches: ['q=pump'],
  };
  const bodies = { resolveMany: { lines: SKUS, quantity: 10 }, resolveFile: SKUS.join('\n') };
  const withPrices = [];
  for (const { method, path, operationId } of routesIn((await get('/openapi.json')).json)) {
    if (!mayCall('counter', `${method} ${path}`)) continue;
    const answersTo = (headers) =>
      Promise.all(
        (queries[operationId] ?? ['']).map((query) => send(method, `${path}?${query}`, bodies[operationId], headers)),
      );
    for (const { status, text, json } of await answersTo(as.counter)) {
      expect(status, operationId).toBe(200);
      // A cursor is random-looking text, which may have any digits.
      expect(text.replaceAll(json?.cursor ?? '\0', ''), operationId).not.toMatch(SECRET);
    }
    if ((await answersTo(as.buyer)).some(({ text }) => SECRET.test(text))) withPrices.push(operationId);
  }
  expect(withPrices).toEqual(
    expect.arrayContaining('resolve resolveMany resolveFile show search list export changes history'.split(' ')),
  );
});

test("changes are recorded under the token's name, and a buyer answers for a source but does not change it", async () => {
  const { post, send, catalog, as } = await serveWithTokens();
  const importing = (query, headers) => post(`/api/imports?wait&source=acme&${query}`, 'sku\nA\n', headers);
  expect((await importing('by=other', as.buyer)).status).toBe(400);
  expect((await importing('answersOnly=false', as.buyer)).status).toBe(400);
  for (const _ of [1, 2]) expect((await importing('kind=supplier&rank=0', as.buyer)).status).toBe(200);
  expect((await importing('kind=own', as.buyer)).json).toMatchObject({ status: 403, option: 'kind' });
  expect((await importing('rank=1', as.buyer)).json).toMatchObject({ status: 403, option: 'rank' });
  expect((await importing('sends=full', as.buyer)).json).toMatchObject({ full: true });
  expect((await importing('sends=delta', as.buyer)).json).toMatchObject({ status: 403, option: 'sends' });
  expect(await catalog.sources()).toMatchObject([{ kind: 'supplier', rank: 0, sends: 'full', by: 'the buyer' }]);

  const { id } = (await post('/api/uploads', 'sku\nA\n', as.buyer)).json;
  expect((await post(`/api/imports?wait&dryRun&upload=${id}`, undefined, as.admin)).status).toBe(404);
  expect((await send('DELETE', `/api/uploads/${id}`, undefined, as.admin)).status).toBe(404);
  expect((await post(`/api/imports?wait&dryRun&upload=${id}`, undefined, as.buyer)).status).toBe(200);

  const correction = { sku: 'A', set: { name: 'Pump' }, why: 'Missing' };
  expect((await post('/api/corrections', { ...correction, by: 'other' }, as.buyer)).status).toBe(400);
  expect((await post('/api/corrections', correction, as.buyer)).json.corrections).toMatchObject([{ by: 'the buyer' }]);
  expect((await send('PUT', '/api/sources/acme', { rank: 1 }, as.admin)).json).toMatchObject({ by: 'the admin' });
  await post('/api/feeds/1/undo', undefined, as.admin);
  expect(await catalog.feeds()).toMatchObject([{ by: 'the buyer', undoneBy: 'the admin' }, { by: 'the buyer' }, {}]);
});

test('tokens count from the next request on, and the API stays closed after the last is revoked', async () => {
  const { get, post, send, workspace } = await serve();
  expect((await get('/api/me')).json).toEqual({ name: null, role: 'admin' });
  const [anna] = await workspace.json('token', 'add', 'anna', '--role', 'admin');
  expect((await get('/api/me')).status).toBe(401);
  const ben = (await post('/api/tokens', { name: 'ben/shop', role: 'counter' }, bearer(anna.token))).json;
  expect((await get('/api/tokens', bearer(anna.token))).json.tokens).toEqual(await workspace.json('tokens'));

  const { cursor } = (await get('/api/changes', bearer(ben.token))).json;
  const waiting = get(`/api/changes?wait=60&after=${cursor}`, bearer(ben.token));
  await get('/api/me', bearer(ben.token));
  const revoked = await send('DELETE', '/api/tokens/ben%2Fshop', undefined, bearer(anna.token));
  expect(revoked.json).toMatchObject({ name: 'ben/shop', by: 'anna' });
  await (await open(workspace.path('partline.db'))).importRecords([{ sku: 'A' }]);
  expect((await waiting).status).toBe(401);

  await workspace.text('token', 'remove', 'anna');
  for (const headers of [{}, bearer(anna.token)]) expect((await get('/api/me', headers)).status).toBe(401);
  // That is enough for a server that other machines can reach.
  const again = await serve({ args: ['--allow-host', 'parts.example', '--store', workspace.path('partline.db')] });
  expect((await again.get('/api/me')).status).toBe(401);
});

test('where the tokens cannot be read, nobody gets in', async () => {
  const { get, store, as } = await serveWithTokens();
  const database = new DatabaseSync(store);
  database.exec('DROP TABLE partline_records');
  database.close();
  expect((await get('/api/me', as.admin)).json).toMatchObject({ status: 503, code: 'STORE_UNAVAILABLE' });
  expect((await get('/api/me')).status).toBe(401);
});
