import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { temporaryFilesOf } from '../support/files.ts';
import { manyRows, onServedStores, serve } from '../support/served.ts';
import { SLOW } from '../support/slow.ts';

const POLLING = { timeout: 60_000, interval: 10 };

test('an upload is answered with a job, which ends in a report and the rejected rows', async () => {
  const { get, post, workspace } = await serve();
  const feed = gzipSync('Nr;Preis\nA;1,50\nB;teuer\n');
  const started = await post('/api/imports?source=acme&as-of=2020-01-02&map=sku=Nr&name=prices.csv.gz', feed);
  expect(started).toMatchObject({ status: 202, json: { report: null } });

  await expect.poll(async () => (await get(started.headers.location)).json.state, POLLING).toBe('done');
  const { json, text } = await get(started.headers.location);
  expect(json.report).toMatchObject({ source: 'acme', asOf: '2020-01-02T00:00:00.000Z', created: 1, rejected: 1 });
  expect(json.report.rejections).toMatchObject([{ file: 'prices.csv.gz', line: 3 }]);
  expect(text).not.toContain(workspace.folder);

  const mended = (await get(json.report.rejectsFiles[0])).text.replace(/teuer(\r?\n)$/, '2$1');
  expect((await post('/api/imports?wait&map=sku=Nr', mended)).json).toMatchObject({ created: 1, rejected: 0 });
});

test('a dry run writes nothing, and neither does a misspelt one', async () => {
  const { get, post } = await serve();
  expect((await post('/api/imports?wait=true&dryRun=true', manyRows(2))).json).toMatchObject({ created: 2 });
  expect(await post('/api/imports?wait=true&dryrun=true', manyRows(2))).toMatchObject({ status: 400 });
  expect((await get('/api/feeds')).json.feeds).toEqual([]);
});

test('a file that breaks off is a problem document with its line, and keeps its rejected rows', async () => {
  const { get, post } = await serve();
  const answer = await post('/api/imports?wait=true', 'sku,price\nA,dear\nB,"2\n');
  expect(await get(`${answer.headers.location}/rejects`)).toMatchObject({
    headers: { 'content-type': 'text/csv; charset=utf-8' },
    text: expect.stringContaining('A,dear'),
  });
  expect((await get('/api/feeds')).json.feeds).toMatchObject([{ state: 'failed', error: { code: 'FEED_BROKEN' } }]);
  expect(answer).toMatchObject({
    status: 422,
    headers: { 'content-type': 'application/problem+json' },
    json: { status: 422, title: 'Unprocessable Entity', code: 'FEED_BROKEN', file: 'upload', line: 3 },
  });
});

test('the sample stays out of a catalog that has other feeds, until they are undone', async () => {
  const { post } = await serve();
  await post('/api/imports?wait', manyRows(1));
  expect((await post('/api/sample')).json).toMatchObject({ status: 409, code: 'STORE_NOT_EMPTY' });
  await post('/api/feeds/1/undo');
  expect((await post('/api/sample')).status).toBe(200);
});

test('writes that wait for a lock do not keep the server from stopping', SLOW, async () => {
  const { get, post, stop, workspace } = await serve();
  const { DatabaseSync } = await import('@photostructure/sqlite');
  const rival = new DatabaseSync(workspace.path('partline.db'));
  rival.exec('BEGIN IMMEDIATE');
  const ids = post('/api/ids/orders').catch(() => 'cut off');
  const { location } = (await post('/api/imports', manyRows(1))).headers;
  const others = await Promise.all(Array.from({ length: 12 }, () => get('/api/facets')));
  expect(others.map(({ status }) => status)).toEqual(Array(12).fill(200));
  expect((await get(location)).json.state).toBe('running');

  expect(await stop()).toMatchObject({ status: 0, stderr: expect.not.stringContaining('Warning') });
  expect(await ids).toBe('cut off');
  rival.close();
});

test.runIf(process.platform === 'linux')('an upload that is cut off becomes no feed, and leaves no file', async () => {
  const { url, pid, get, workspace } = await serve();
  const uploads = () => temporaryFilesOf(pid, workspace.folder);
  const upload = request(`${url}/api/imports?full&source=acme`, { method: 'POST' });
  upload.write(manyRows(3));
  await expect.poll(uploads, POLLING).toHaveLength(1);
  await once(upload.destroy(), 'error');
  await expect.poll(uploads, POLLING).toEqual([]);
  expect((await get('/api/feeds')).json.feeds).toEqual([]);
});

onServedStores((store) => {
  test(
    'lookups are answered during an import, which can be cancelled, or stopped by SIGTERM, and continued',
    SLOW,
    async () => {
      const env = { PARTLINE_STORE: await store.url() };
      const { get, post, send, stop, workspace } = await serve({ env });
      const rows = store.kind.software ? 40_000 : 100_000;
      const at = ['--store', env.PARTLINE_STORE];
      const feed = manyRows(rows);
      async function startImport() {
        const { location } = (await post('/api/imports', feed)).headers;
        await expect.poll(async () => (await get(location)).json.progress?.phase, POLLING).toBe('rows');
        return location;
      }

      const job = await startImport();
      expect((await get('/api/resolve?sku=Q')).json.state).toBe('unknown');
      expect((await send('DELETE', job)).json).toMatchObject({ state: 'failed', error: { code: 'ABORTED' } });

      await startImport();
      expect(await stop()).toMatchObject({ status: 0, stderr: '' });
      expect(readdirSync(workspace.folder)).toEqual([]);
      expect(await workspace.json('check', ...at)).toMatchObject([{ ok: true, unfinishedFeeds: [1] }]);
      expect(await workspace.text('check', ...at)).toMatch(/Feed 1 is not finished.*partline feed 1/);
      expect(await workspace.text('feed', '1', ...at)).toMatch(/partline finish 1.*partline undo 1/);
      const [report] = await workspace.json('import', workspace.write('feed.csv', feed), ...at);
      expect(report).toMatchObject({ feed: 1, run: 'continued', rows });
    },
  );
});
