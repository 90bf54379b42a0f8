import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bin, Workspace } from '../support/cli.ts';

test('archive, look up, list, copy and restore, with the archive in another file', async ({ onTestFinished }) => {
  const space = new Workspace();
  onTestFinished(() => space.remove());
  const feed = space.write('parts.csv', ['sku,name,status,successor', 'OLD,Pump,discontinued,NEW', 'NEW,Kit,active,']);
  await space.text('import', feed, '--as-of', '2020-01-01');

  const undated = await space.partline('archive');
  expect(undated.stderr).toContain('--older-than');
  expect(undated.status).not.toBe(0);
  expect(await space.text('archive', '--older-than', '365d', '--dry-run')).toMatch(
    /^Would archive 1 product .*: OLD\./,
  );
  expect(await space.text('archive', '--before', '2021-01-01', '--to', 'cold.db')).toMatch(/^Archived 1 product /);
  expect(await space.json('list', '--archived')).toMatchObject([{ sku: 'OLD', name: 'Pump', archived: true }]);
  expect(await space.text('export', '--archived')).toContain('Pump');
  expect(await space.text('copy', '--to', 'copy.db')).toContain('Copied 2 products');

  renameSync(space.path('cold.db'), space.path('moved.db'));
  const lookup = await space.partline('resolve', 'OLD');
  expect(lookup).toMatchObject({ stdout: '', stderr: expect.stringContaining('PARTLINE_ARCHIVE') });
  expect(lookup.status).not.toBe(0);
  const env = { PARTLINE_ARCHIVE: 'moved.db' };
  expect(await space.run(process.execPath, [bin, 'restore', 'old', 'NEW'], { env })).toMatchObject({
    status: 0,
    stdout: 'OLD is back from the archive.\nNEW is not in the archive.\n',
  });
});
