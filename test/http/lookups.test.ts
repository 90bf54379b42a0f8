import { expect, test } from 'vitest';
import { serve } from '../support/served.ts';
import { forEachStore } from '../support/stores.ts';

async function withSample(options?) {
  const server = await serve(options);
  expect((await server.post('/api/sample')).status).toBe(200);
  return server;
}

forEachStore((store) => {
  test('a feed goes in, and the answers are those of the library', async () => {
    const url = await store.url();
    const { get, post } = await serve({ env: { PARTLINE_STORE: url } });
    const feed = 'sku,name,category,successor,qty\nM8/20 ?#+%,Bolt,Bolts,B,1\nB,New bolt,Bolts,,5\n';
    expect((await post('/api/imports?wait=true', feed)).json).toMatchObject({ rows: 2, created: 2 });

    const catalog = await store.open(url);
    const sku = 'm8/20 ?#+%';
    const asked = `sku=${encodeURIComponent(sku)}`;
    const resolution = await catalog.resolve(sku, { quantity: 3 });
    expect(resolution.current).toEqual(['B']);
    expect((await get(`/api/resolve?${asked}&quantity=3`)).json).toEqual(resolution);
    expect((await get(`/api/show?${asked}`)).json).toEqual(await catalog.show(sku));
    expect((await get('/api/facets')).json).toEqual(await catalog.facets());
    expect((await get('/api/feeds')).json).toEqual({ feeds: await catalog.feeds() });
  });
});

test('the lines of an order share the stock, as JSON and as a sheet', async () => {
  const { post } = await withSample();
  const { json } = await post('/api/resolve', { lines: [{ sku: 'AL-090', quantity: 2 }, 'al-090', 'X'], quantity: 2 });
  expect(json.resolutions).toMatchObject([
    { supply: [{ quantity: 2 }], short: [] },
    { supply: [{ quantity: 1 }], short: [{ sku: 'AL-090', quantity: 1 }] },
    { state: 'unknown' },
  ]);

  const order = 'Part;Qty\nOF-220;3\n=1+1;1\n';
  expect((await post('/api/orders', order)).json.lines[0]).toMatchObject({ resolution: { current: ['OF-250'] } });
  const sheet = await post('/api/orders?format=csv', order);
  expect(sheet.headers['content-disposition']).toContain('order.csv');
  expect(sheet.text).toContain('OF-220;3;discontinued;OF-250');
  expect(sheet.text).not.toMatch(/^=/m);
  expect(sheet.text).toContain('The catalog has no =1+1.');
  const workbook = await post('/api/orders?format=shortage-xlsx', order);
  expect([workbook.headers['content-disposition'], workbook.text.slice(0, 2)]).toEqual([
    'attachment; filename="shortage.xlsx"',
    'PK',
  ]);
});

test('lists are paged, searched, archived and restored', async () => {
  const { get, post } = await withSample();
  const skus = async (path) => (await get(path)).json.products.map(({ sku }) => sku);
  const { cursor } = (await get('/api/products?category=filters&limit=3')).json;
  expect(await skus(`/api/products?category=filters&after=${cursor}`)).toEqual(['OF-250']);
  expect(await skus('/api/search?q=bk-3&limit=2')).toEqual(['BK-300', 'BK-310']);

  expect((await post('/api/archive', { olderThan: '30d' })).json).toMatchObject({ archived: 3 });
  expect((await post('/api/restore', { skus: ['IG-75'] })).json).toEqual({ restored: ['IG-75'], notArchived: [] });
  expect(await skus('/api/products?archived')).toEqual(['IG-80', 'OF-220']);
});

test('a search has pages, and the last has no cursor even where it is full', async () => {
  const { get } = await withSample();
  const all = (await get('/api/search?q=brake')).json;
  expect(all).toMatchObject({ products: { length: 4 }, cursor: null });
  const first = (await get('/api/search?q=brake&limit=2')).json;
  expect(first.products).toEqual(all.products.slice(0, 2));
  expect((await get(`/api/search?q=brake&limit=2&after=${encodeURIComponent(first.cursor)}`)).json).toEqual({
    products: all.products.slice(2),
    cursor: null,
  });
  expect((await get('/api/search?q=')).json).toEqual({ products: [], cursor: null });
  for (const query of [`q=${'x'.repeat(301)}`, 'q=brake&after=x']) {
    expect((await get(`/api/search?${query}`)).status).toBe(400);
  }
});

test('problems are paged and counted, and id blocks never overlap', async () => {
  const { get, post } = await serve();
  await post('/api/imports?wait', 'sku,successor\nA,X\nB,Y\nC,D\nD,C\n');
  expect((await get('/api/problems?kind=missing-successor&offset=1')).json).toMatchObject({
    problems: [{ sku: 'B' }],
    counts: { 'missing-successor': 2, loop: 1 },
  });

  const blocks = await Promise.all([1, 2, 3].map(() => post('/api/ids/orders?count=4&start=100')));
  expect(blocks.flatMap(({ json }) => json.ids).sort()).toEqual(Array.from({ length: 12 }, (_, n) => 100 + n));
});

test('the OpenAPI document names every field that the answers have', async () => {
  const { get, post } = await withSample();
  const { paths, components } = (await get('/openapi.json')).json;
  function undescribed(value, given, at) {
    const schema = given.$ref ? components.schemas[given.$ref.split('/').at(-1)] : given;
    if (value === null || typeof value !== 'object' || schema.additionalProperties) return [];
    if (schema.anyOf) {
      const shapes = schema.anyOf.filter(({ type }) => type !== 'null');
      return shapes.map((shape) => undescribed(value, shape, at)).sort((a, b) => a.length - b.length)[0];
    }
    if (Array.isArray(value)) return value.flatMap((member) => undescribed(member, schema.items, at));
    return Object.entries(value).flatMap(([name, member]) =>
      schema.properties[name] ? undescribed(member, schema.properties[name], `${at}.${name}`) : `${at}.${name}`,
    );
  }
  const answers = [
    ['get', '/api/resolve', await get('/api/resolve?sku=TH-082&quantity=999')],
    ['get', '/api/show', await get('/api/show?sku=WP-1100')],
    ['get', '/api/resolve', await get('/api/resolve?sku=7Z0698151')],
    ['get', '/api/search', await get('/api/search?q=brake')],
    ['get', '/api/feeds', await get('/api/feeds')],
    ['post', '/api/orders', await post('/api/orders', 'WP-1100\n')],
    ['post', '/api/imports', await post('/api/imports?wait&prefix=X', 'sku,price\nA,1\nA,2\nB,x\n')],
    ['post', '/api/imports', await post('/api/imports?wait&asOf=2020-01-01', 'sku,price\nXA,3\n')],
    ['post', '/api/imports', await post('/api/imports?wait&full&source=erp', 'sku\nA\n')],
    ['get', '/api/feeds/{feed}', await get('/api/feeds/7')],
    ['get', '/api/feeds/{feed}/changes', await get('/api/feeds/7/changes')],
    ['post', '/api/feeds/{feed}/undo', await post('/api/feeds/7/undo')],
    ['get', '/api/history', await get('/api/history?sku=XA')],
    ['get', '/api/prices', await get('/api/prices?sku=XA')],
  ];
  for (const [method, path, { status, json }] of answers) {
    const { schema } = paths[path][method].responses[status].content['application/json'];
    expect(undescribed(json, schema, path)).toEqual([]);
  }
  expect(paths['/api/imports'].post.parameters).toEqual(
    expect.arrayContaining([expect.objectContaining({ name: 'dryRun', in: 'query', required: false })]),
  );
});

test('health is answered between lookups in a long chain, not after them all', async () => {
  const { get, post } = await serve();
  const links = Array.from({ length: 3000 }, (_, n) => `P${n},P${n + 1}\n`);
  await post('/api/imports?wait', `sku,successor\n${links.join('')}`);

  let answered = 0;
  const lookups = Array.from({ length: 20 }, () => get('/api/resolve?sku=P0').finally(() => answered++));
  await get('/api/health');
  expect(answered).toBeLessThan(5);
  for (const { json } of await Promise.all(lookups)) expect(json.latest).toEqual(['P3000']);
});
