import { readFileSync, rmSync } from 'node:fs';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Workspace } from '../support/cli.ts';

let here: Workspace;
beforeEach(() => {
  here = new Workspace();
});
afterEach(() => here.remove());

function importDay(day: number, lines: string[], ...flags: string[]) {
  const file = here.write(`day-${day}.csv`, lines);
  return here.partline('import', file, '--source', 'acme', '--as-of', `2025-01-0${day}`, ...flags);
}

async function importPrices() {
  await importDay(1, ['sku,price', 'A,7']);
  await importDay(2, ['sku,price', 'A,9', 'B,1']);
}

async function holdFeed(...moreRows: string[]) {
  const rows = Array.from({ length: 30 }, (_, n) => `P${n},5`);
  await importDay(1, ['sku,price', ...rows], '--full');
  await importDay(2, ['sku,price', 'P0,6', ...moreRows], '--full');
  rmSync(here.path('day-2.csv'));
}

const prices = async () => (await here.json('export')).map(({ sku, price }) => `${sku} ${price}`);

test('undo takes a feed out, but not in a dry run', async () => {
  await importPrices();
  const rehearsal = await here.text('undo', '2', '--dry-run');
  expect(rehearsal).toMatch(/updated +A +price 9 → 7/);
  expect(rehearsal).toMatch(/would be undone, with 1 product removed, 1 updated.*dry run/s);
  expect(await prices()).toEqual(['A 9', 'B 1']);

  expect(await here.json('undo', '2')).toMatchObject([{ feed: 2, state: 'undone', removed: 1, updated: 1 }]);
  expect(await prices()).toEqual(['A 7']);
  expect(await here.text('undo', '2', '--dry-run')).toContain('is undone already');
  expect(await here.text('feed', '2')).toMatch(/^Feed 2 .* is undone\./);
  expect(await here.partline('finish', '2')).toMatchObject({ status: 1, stderr: expect.stringContaining('undone') });
  expect(await here.partline('undo', '9')).toMatchObject({ status: 1, stderr: expect.stringContaining('9') });
});

test('a held feed is reviewed and finished without its file', async () => {
  await holdFeed();
  expect(await here.text('feed', '2')).toMatch(/is held.*drop 29 of.*partline finish 2/s);
  expect(await here.text('feed', '2', '--changes')).toMatch(/P0 +price +5 +6/);
  expect(await prices()).toContain('P0 5');

  expect(await here.text('finish', '2')).toMatch(/is finished.*1 updated.*dropped 29 of the source's products/s);
  expect(await prices()).toContain('P0 6');
  expect(await here.json('finish', '2')).toEqual(await here.json('feeds', '--limit', '1'));
  expect(await here.text('feed', '2')).not.toMatch(/held|would/);
});

test('finish exits with 3 where the feed has rejected rows, as its import would', async () => {
  await holdFeed('X,dear');
  const finished = await here.partline('finish', '2');
  expect(finished).toMatchObject({ status: 3, stdout: expect.stringContaining('partline feed 2 --rejects') });
});

test('undo discards a held feed', async () => {
  await holdFeed();
  expect(await here.text('undo', '2')).toContain('is undone, with no product changed');
  expect(await here.json('feeds')).toMatchObject([{ state: 'finished' }, { state: 'undone' }]);
  expect(await here.text('feeds')).toMatch(/Imported +Discarded\n.*\n +2 .* full +discarded /);
  expect(await here.text('feed', '2')).toMatch(/was held, and then discarded\..*\n +discarded .*It would have had/s);
});

test('a held feed is outdated by the next full one, which drops what it lacks', async () => {
  await holdFeed();
  const next = ['sku,price', ...Array.from({ length: 29 }, (_, n) => `P${n},5`)];
  expect((await importDay(3, next, '--full', '--dry-run')).stdout).toMatch(/\n +dropped +P29 /);
  await importDay(3, next, '--full');
  expect(await here.text('feeds')).toMatch(/Overruled +Rejected +Dropped.*\n +2 .* full +outdated /s);
});

test('feed gives the reading options as flags, and rejected rows that can be mended', async () => {
  await importDay(1, ['Our No,price', 'A,1', 'B,dear'], '--map', 'sku=Our No', '--date-order', 'dmy');
  const text = await here.text('feed', '1', '--rejects', 'rejects.csv');
  expect(text).toContain("--map 'sku=Our No' --date-order dmy");
  expect(text).toMatch(/Our No +→ sku.*day-1\.csv:3: .*dear.*are in rejects\.csv/s);
  expect(await here.json('feed', '1')).toMatchObject([{ options: { dateOrder: 'dmy' }, report: { rejected: 1 } }]);

  const mended = readFileSync(here.path('rejects.csv'), 'utf8').replace('B,dear', 'B,2');
  expect(await here.json('import', here.write('rejects.csv', mended))).toMatchObject([{ source: 'acme', created: 1 }]);
});

test('feed --changes and history print one change a line', async () => {
  await importPrices();
  const change = { sku: 'A', field: 'price', from: '7', to: '9' };
  expect(await here.json('feed', '2', '--changes')).toContainEqual(change);
  const [newest] = await here.json('history', 'a');
  expect(newest).toEqual({
    ...change,
    cause: 'feed',
    feed: 2,
    source: 'acme',
    asOf: '2025-01-02T00:00:00.000Z',
    undo: false,
    by: expect.any(String),
    at: expect.any(String),
  });

  await here.text('undo', '2');
  expect(await here.text('history', 'A')).toMatch(/undo 2 +acme +(.+ UTC) +price +9 +7 +\S+ +\1\n/);
  expect(await here.text('history', 'Z')).toBe('No change of Z is on record.\n');
  expect(await here.text('show', 'A', '--at', '2025-01-03')).toMatch(
    /showed on 2025-01-03; the stock is today's.*price +9.00\n/s,
  );
});

test('feeds lists one source, or the newest', async () => {
  await importPrices();
  await here.text('import', 'day-1.csv', '--source', 'other');
  const numbers = async (...flags) => (await here.json('feeds', ...flags)).map(({ feed }) => feed);
  expect(await numbers('--source', 'acme')).toEqual([1, 2]);
  expect(await numbers('--limit', '2')).toEqual([2, 3]);
  expect(await here.text('feeds', '--source', 'acem')).toBe('No feeds from acem.\n');
});

test('settings sets the keep time, past which a feed has only its counts', async () => {
  await importPrices();
  expect(await here.json('settings')).toEqual([{ keep: '45d' }]);
  expect(await here.text('settings', '--keep', '0d')).toContain('0d');
  expect(await here.text('feed', '2')).toMatch(/2 rows.*no longer kept/s);
  for (const args of ['undo 2', 'feed 2 --changes', 'feed 2 --rejects rejects.csv']) {
    expect(await here.partline(...args.split(' ')), args).toMatchObject({ status: 1, stdout: '' });
  }
});
