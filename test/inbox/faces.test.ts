import { expect, onTestFinished, test } from 'vitest';
import { bin, jsonLines, Workspace } from '../support/cli.ts';
import { scratchPath } from '../support/files.ts';
import { serve } from '../support/served.ts';
import { day, filesIn, list, put, receiver, twoPrices } from './site.ts';

const SOON = { timeout: 20_000 };

function workspace() {
  const here = new Workspace();
  onTestFinished(() => here.remove());
  return here;
}

test('a waiting file is answered with the command that is printed, whatever its name', async () => {
  const [here, hook] = [workspace(), await receiver()];
  put(here.path('in'), "acme/it's $(new).csv", twoPrices(20), day(1));
  hook.status = 500;
  const first = await here.run(process.execPath, [bin, 'inbox', 'in'], { env: { PARTLINE_NOTIFY: hook.url } });
  expect(first).toMatchObject({ status: 3, stderr: expect.stringContaining('status 500') });
  expect(first.stdout + first.stderr).not.toContain('s3cret');

  const listed = await here.text('inbox', 'list', 'in');
  expect(listed).toMatch(/--sends full.*--map 'price=Net 2'/s);
  const [, command] = /partline (inbox answer .*) FLAGS/.exec(listed);
  const flags = "--sends full --map 'price=Net 2'";
  expect(await here.run('sh', ['-c', `"$0" "$1" ${command} ${flags}`, process.execPath, bin])).toMatchObject({
    status: 0,
  });
  expect(await here.json('sources')).toMatchObject([
    { sends: 'full', lastFeed: { full: true, asOf: day(1).toISOString() } },
  ]);

  hook.status = 200;
  expect(await here.text('inbox', 'in', '--notify', hook.url)).toBe('Nothing has arrived.\n');
  expect(hook.posts).toHaveLength(1);
  expect(await here.partline('inbox', 'absent')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no such folder'),
  });
});

test('a watcher imports while its receiver hangs, and ends in order', async () => {
  const [here, hook] = [workspace(), await receiver()];
  hook.status = 0;
  await here.text('source', 'set', 'acme', '--sends', 'full', '--expect-every', '1s');
  put(here.path('in'), 'acme/1.csv', list(3), day(1));
  const { child, ended } = here.start(process.execPath, [
    bin,
    'inbox',
    'in',
    '--watch',
    '--json',
    '--notify',
    hook.url,
  ]);
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => filesIn(here.path('in')), SOON).toEqual(['acme/done/1.csv']);
  put(here.path('in'), 'acme/2.csv', list(4), day(2));
  await expect.poll(() => filesIn(here.path('in')), SOON).toEqual(['acme/done/1.csv', 'acme/done/2.csv']);
  child.kill('SIGTERM');
  const { status, stdout } = await ended;
  expect([status, jsonLines(stdout)[0].outcome]).toEqual([0, 'done']);
});

test('a server imports, notifies, and takes answers', async () => {
  const [dir, hook] = [scratchPath('inbox'), await receiver()];
  put(dir, 'acme/list.csv', twoPrices(20), day(1));
  put(dir, 'bolt/list.csv', list(2), day(1));
  const { get, post, stop } = await serve({ args: ['--inbox', dir, '--notify', hook.url] });
  await expect.poll(() => hook.posts.length, SOON).toBe(2);
  const { json, text } = await get('/api/inbox');
  expect(text).not.toContain(dir);
  const [acme, bolt] = json.files.map(({ file }) => `file=${encodeURIComponent(file)}`);

  const answer = `/api/inbox/answer?${acme}&sends=full&map=price=Net%202`;
  expect((await post(`${answer}&dryRun`)).json).toMatchObject({
    file: { outcome: 'waiting' },
    report: { created: 20 },
  });
  expect((await get('/api/feeds')).json.feeds).toEqual([]);
  expect((await post(answer)).json).toMatchObject({
    file: { outcome: 'done' },
    report: { asOf: day(1).toISOString() },
  });
  expect((await post(answer)).status).toBe(404);
  expect((await post(`/api/inbox/answer?${bolt}&source=acme`)).status).toBe(400);
  expect((await post('/api/inbox/discard?file=../partline.db')).status).toBe(404);
  expect((await post(`/api/inbox/discard?${bolt}`)).json).toMatchObject({ outcome: 'discarded' });
  expect(await stop()).toMatchObject({ status: 0, stderr: expect.not.stringContaining('s3cret') });
});

test('a server without an inbox notifies too', async () => {
  const [here, hook] = [workspace(), await receiver()];
  await here.text('source', 'set', 'acme', '--expect-every', '1d');
  await here.text('import', here.write('list.csv', list(2)), '--source', 'acme', '--as-of', '2025-03-01');
  const { get } = await serve({ env: { PARTLINE_NOTIFY: hook.url, PARTLINE_STORE: here.path('partline.db') } });
  await expect.poll(() => hook.posts.map(({ kind }) => kind), SOON).toEqual(['overdue']);
  expect((await get('/api/inbox')).json).toEqual({ enabled: false, files: [] });
});
