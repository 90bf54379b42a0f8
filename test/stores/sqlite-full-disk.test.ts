import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { bin, Workspace } from '../support/cli.ts';

/** A mount in a namespace of its own is seen by no other process, and goes when its shell ends. */
const canMount = spawnSync('unshare', ['--mount', '--map-root-user', 'true']).status === 0;

let here: Workspace;
beforeEach(() => {
  here = new Workspace();
});
afterEach(() => here.remove());

const parts = (count: number) => ['sku,name', ...Array.from({ length: count }, (_, n) => `P${n},Pump number ${n}`)];

// A large import is written on another thread, whose errors arrive with nothing but their message.
test.runIf(process.platform === 'linux').for([
  ['small', 900, 200],
  ['large', 30_000, 3000],
] as const)('a %s import names a limit on file size, and goes in once that is lifted', async ([, rows, kilobytes]) => {
  here.write('parts.csv', parts(rows));
  const limited = `ulimit -f ${kilobytes}; "$0" "$1" import parts.csv`;
  const { status, stderr } = await here.run('bash', ['-c', limited, process.execPath, bin]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/partline\.db: .*largest file size.*ulimit -f/)]);

  await here.text('import', 'parts.csv');
  expect(await here.json('check')).toMatchObject([{ ok: true }]);
});

test.runIf(canMount)('a disk that was full before the catalog was opened is named as full', async () => {
  await here.text('import', here.write('parts.csv', parts(1)));
  mkdirSync(here.path('disk'));
  const script = `mount -t tmpfs -o size=1m none disk && cp partline.db disk && ! cat /dev/zero > disk/filler 2> /dev/null &&
    "$0" "$1" resolve P0 --store disk/partline.db`;
  const { stderr } = await here.run('unshare', [
    '--mount',
    '--map-root-user',
    'sh',
    '-c',
    script,
    process.execPath,
    bin,
  ]);
  expect(stderr).toContain('partline.db: its disk is full');
});
