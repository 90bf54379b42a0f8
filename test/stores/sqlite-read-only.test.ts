import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root, Workspace } from '../support/cli.ts';

/** Modes do not bind root, so it becomes another user, once it has loaded the files that the other may not read. */
const READER = `
  const { openCatalog } = await import(${JSON.stringify(join(root, 'dist/index.js'))});
  await (await openCatalog(':memory:')).importRecords([{ sku: 'A' }]);
  if (process.getuid() === 0) process.setuid('nobody');
  const say = (work) => work.then(console.log, (error) => console.log(error.message));
  for (const path of ['live.db', 'snapshot.db'])
    await say(openCatalog(path).then(async (catalog) => (await catalog.resolve('A')).state));`;

test('in a read-only folder, a catalog names the cause, and a snapshot of it is read', async () => {
  const here = new Workspace();
  onTestFinished(() => {
    chmodSync(here.folder, 0o700);
    here.remove();
  });
  await here.text('import', here.write('feed.csv', ['sku,name', 'A,Pump']), '--store', 'live.db');
  const { DatabaseSync } = await import('@photostructure/sqlite');
  const live = new DatabaseSync(here.path('live.db'));
  live.exec(`VACUUM INTO '${here.path('snapshot.db')}'`);
  live.close();
  for (const name of ['live.db', 'snapshot.db']) chmodSync(here.path(name), 0o444);
  chmodSync(here.folder, 0o555);

  const { stdout, stderr } = await here.run(process.execPath, ['--input-type=module', '-e', READER]);
  expect(stdout.split('\n'), stderr).toEqual([
    expect.stringMatching(/live\.db: its folder is read-only/),
    'active',
    '',
  ]);
});
