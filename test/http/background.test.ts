import { readFileSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { manyRows, serve } from '../support/served.ts';

const POLLING = { timeout: 60_000, interval: 10 };

/** Every task begins by reading the store's format. This makes that one query outlast the time to cancel a task. */
function keepTasksInsideSqlite(path: string) {
  const database = new DatabaseSync(path);
  database.exec(`
    ALTER TABLE partline_format RENAME TO real_format;
    CREATE VIEW partline_format AS
      WITH RECURSIVE steps (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM steps LIMIT 80000000)
      SELECT version FROM real_format WHERE (SELECT MAX(n) FROM steps) > 0`);
  database.close();
}

function childrenOf(pid: number | undefined) {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
}

test('a call that is cancelled while it is inside SQLite does not end the server', async () => {
  const { get, post, send, stop, workspace } = await serve();
  await get('/api/health');
  keepTasksInsideSqlite(workspace.path('partline.db'));

  const { location } = (await post('/api/imports', manyRows(1))).headers;
  expect((await send('DELETE', location)).json).toMatchObject({ state: 'failed', error: { code: 'ABORTED' } });

  expect((await get('/api/health')).status).toBe(200);
  expect(await stop()).toMatchObject({ status: 0, stderr: '' });
});

test.runIf(process.platform === 'linux')(
  'a task whose process is killed fails alone, and the log says why',
  async () => {
    const { pid, get, stop, workspace } = await serve();
    await get('/api/health');
    keepTasksInsideSqlite(workspace.path('partline.db'));

    const facets = get('/api/facets');
    await expect.poll(() => childrenOf(pid), POLLING).toHaveLength(1);
    process.kill(childrenOf(pid)[0] as number, 'SIGKILL');

    expect((await facets).json).toMatchObject({ status: 500, code: 'INTERNAL' });
    expect((await get('/api/health')).status).toBe(200);
    expect((await stop()).stderr).toContain('"facets" was ended by SIGKILL');
  },
);

test('a server that is killed takes its running tasks with it', async () => {
  const { get, post, stop, workspace } = await serve();
  const rival = new DatabaseSync(workspace.path('partline.db'));
  rival.exec('BEGIN IMMEDIATE');
  const { location } = (await post('/api/imports', manyRows(1))).headers;
  await expect.poll(async () => (await get(location)).json.preview, POLLING).not.toBeNull();

  // This waits until the server's standard error is closed, and every task holds that open too.
  expect(await stop('SIGKILL')).toMatchObject({ status: null, stderr: '' });
  rival.close();
});
