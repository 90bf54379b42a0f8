import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { DatabaseSync } from '@photostructure/sqlite';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { Output } from '../../src/cli/output.ts';
import { createProgram } from '../../src/cli/program.ts';
import { ProgressBar } from '../../src/cli/progress-bar.ts';
import { bin, Workspace } from '../support/cli.ts';

let here: Workspace;
beforeEach(() => {
  here = new Workspace();
  here.write('good.csv', ['sku,name', 'A,Pump']);
});
afterEach(() => here.remove());

async function expectRefusal(args: string[], status: number, cause: RegExp) {
  const before = here.snapshot();
  const result = await here.partline(...args);
  expect(result).toEqual({ status, stdout: '', stderr: expect.stringMatching(/^partline: .+\n$/) });
  expect(result.stderr).toMatch(cause);
  expect(here.snapshot()).toEqual(before);
}

test('a missing file creates no store, even beside a good one', async () => {
  await expectRefusal(['import', 'good.csv', 'absent.csv'], 1, /absent\.csv/);
});

test('a file with no usable column creates no store, and leaves only a line in one that exists', async () => {
  here.write('weather.csv', ['wind,rain', '3,4']);
  await expectRefusal(['import', 'weather.csv'], 1, /weather\.csv.*column/);
  await here.text('import', 'good.csv');
  expect((await here.partline('import', 'weather.csv')).status).toBe(1);
  expect(await here.json('feeds')).toMatchObject([{ state: 'finished' }, { state: 'failed' }]);
});

test.each([[['import', 'good.csv']], [['resolve', 'A']]])('%j leaves a file alone that is no store', async (args) => {
  await expectRefusal([...args, '--store', here.write('notes.txt', 'Dear diary\n')], 1, /notes\.txt/);
});

test("a reading command leaves another program's database alone", async () => {
  const database = new DatabaseSync(here.path('other.db'));
  database.exec('CREATE TABLE bookmarks (url TEXT)');
  database.close();
  await expectRefusal(['stats', '--store', 'other.db'], 1, /other\.db/);
});

test.each([
  'resolve A',
  'show A',
  'list',
  'export',
  'problems',
  'feeds',
  'feed 1',
  'history A',
  'finish 1',
  'undo 1',
  'settings',
  'stats',
  'check',
])('%s creates no store', (command) => expectRefusal(command.split(' '), 1, /partline\.db/));

test.each([
  [['resolv', 'A'], /Did you mean resolve/],
  [['resolve'], /sku/],
  [['list', '--limit', 'many'], /whole number/],
  [['undo', 'last'], /whole number/],
  [['settings', '--keep', 'a while'], /a while/],
  [['list', '--all', '--limit', '5'], /--all/],
  [['import', 'good.csv', '--full'], /source/],
  [['import', 'good.csv', '--as-of', 'whenever'], /whenever/],
  [['import', 'good.csv', '--map', 'sku'], /field=column/],
  [['import', 'good.csv', '--format', 'pdf'], /pdf/],
  [['import', 'good.csv', '--store', ''], /blank/],
  [['stats', '--stor=postgres://user:secret@db/parts'], /^(?!.*secret).*--stor/],
])('%j is wrong usage', (args, cause) => expectRefusal(args, 2, cause));

test('help is no failure, but no command is', async () => {
  expect(await here.partline('import', '--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('--store'),
  });
  expect(await here.partline()).toMatchObject({ status: 2, stderr: expect.stringContaining('Usage: partline') });
});

function manyRows(count: number) {
  return Array.from({ length: count }, (_, n) => `P${n},${n}`);
}

test('a reader that stops early ends the command quietly', async () => {
  await here.text('import', here.write('many.csv', ['sku,price', ...manyRows(10_000)]));
  const { child, ended } = here.start(process.execPath, [bin, 'export']);
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

test.each(['SIGINT', 'SIGTERM'] as const)(
  '%s cancels an import that is still reading, without a trace',
  async (signal) => {
    await here.text('import', 'good.csv');
    const { child, ended } = here.start(process.execPath, [bin, 'import', '-']);
    // More than a pipe holds, so the import is under way once it has all been taken. The input never ends.
    await new Promise((taken) => child.stdin.write(['sku,price', ...manyRows(200_000)].join('\n'), taken));
    child.kill(signal);
    expect(await ended).toMatchObject({ status: 1, stderr: 'partline: Cancelled before any row was written.\n' });
    expect(await here.json('stats')).toMatchObject([{ products: 1, feeds: 1 }]);
  },
);

test('an import that is cancelled while it writes names its feed, and says how much is in', async () => {
  // It runs in this process, since a signal from outside could come too late.
  const cancellation = new AbortController();
  const bar = vi.spyOn(ProgressBar.prototype, 'update').mockImplementation(({ phase, rows }) => {
    if (phase === 'rows' && rows > 0) cancellation.abort();
  });
  onTestFinished(() => bar.mockRestore());
  const file = here.path(here.write('many.csv', ['sku,price', ...manyRows(20_000)]));
  const args = ['import', file, '--store', here.path('partline.db'), '--json'];
  const program = createProgram(new Output(new PassThrough()), cancellation.signal);
  await expect(program.parseAsync(args, { from: 'user' })).rejects.toThrow(
    /^Cancelled half way: at least [\d,]+ of 20,000 rows of feed 1 are in\. `partline finish 1`.*`partline undo 1`/,
  );
  expect(await here.json('feeds')).toMatchObject([{ feed: 1, state: 'unfinished' }]);
});
