import { appendFileSync, closeSync, cpSync, openSync, readFileSync, symlinkSync, utimesSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { PartlineError } from '../../src/index.ts';
import { HOUR, setClock } from '../catalog/clock.ts';
import { openWatched } from '../catalog/watched-store.ts';
import { article, bmecat, details } from '../feeds/bmecat-files.ts';
import { zipOf } from '../feeds/workbooks.ts';
import { day, list, site } from './site.ts';

test('files go in oldest first, dated by their times, and partial ones are left alone', async () => {
  const { put, run, catalog, files, price } = await site();
  put('acme/a.zip', zipOf({ 'list.csv': list(20, 30) }), day(3));
  put('acme/b.csv', list(20, 10), day(1));
  const partial = ['c.csv.part', 'c.csv.filepart', 'c.tmp', 'c.crdownload', '~$c.xlsx'].map((name) => `acme/${name}`);
  for (const file of [...partial, 'acme/.c.csv']) put(file, list(1));
  put('stray.csv', list(1));
  expect(await run()).toEqual(['stray.csv ignored', 'b.csv done', 'a.zip done']);
  expect(await catalog.feeds()).toMatchObject(
    [1, 3].map((n) => ({ source: 'acme', full: true, by: 'inbox', asOf: day(n).toISOString() })),
  );
  expect(await price()).toBe('20.3');
  expect(files()).toEqual(['/stray.csv', 'acme/done/a.zip', 'acme/done/b.csv', ...partial].sort());
});

test('a file that is put there again is the same feed only with the same time, and overwrites nothing', async () => {
  const { put, run, feeds, files, catalog } = await site();
  setClock('2025-03-10');
  for (const time of [day(1), day(1), day(2)]) {
    put('acme/list.csv', list(20), time);
    await run();
  }
  expect(await feeds()).toEqual(['finished', 'finished']);
  expect(files()).toEqual(Array(3).fill('acme/done/list.csv'));
  await catalog.undo(2);
  put('acme/list.csv', list(20), day(2));
  expect(await run()).toEqual(['list.csv discarded']);
});

test('a time that cannot be true gives way to the time of arrival', async () => {
  const { put, run, catalog } = await site();
  put('acme/ahead.csv', list(20), new Date(Date.now() + 500 * HOUR));
  put('acme/unset.csv', list(21), new Date(0));
  await run();
  const ages = (await catalog.feeds()).map(({ asOf }) => Math.abs(Date.now() - Date.parse(asOf)) < HOUR);
  expect(ages).toEqual([true, true]);
});

test('BMEcat gives its own date and kind, and its folder the source', async () => {
  const { put, run, catalog } = await site();
  const xml = bmecat([article('K1', details('Pump'))]);
  const { asOf } = await catalog.import(put('.catalog.xml', xml), { dryRun: true });
  put('new/catalog.xml', xml, day(20));
  expect(await run()).toEqual(['catalog.xml done']);
  expect(await catalog.feeds()).toMatchObject([{ source: 'new', full: true, asOf }]);
});

test('rejected rows lie beside their file, and go in as a delta once they are mended', async () => {
  const { put, inbox, dir, run, price } = await site();
  put('acme/list.csv', `${list(20)}X1,Seal,dear\n`, day(1));
  const [{ rejected, rejectsFiles }] = await inbox.run({ settle: 0 });
  expect(rejected).toBe(1);
  put('acme/mended.csv', readFileSync(join(dir, rejectsFiles[0]), 'utf8').replace(/dear(\s*)$/, '2.5$1'), day(2));
  expect(await run()).toEqual(['mended.csv done']);
  expect([await price('X1'), await price()]).toEqual(['2.5', '20.1']);
});

test('one run waits for a file that is growing', async () => {
  const { put, inbox, catalog } = await site();
  const [header, ...rows] = list(4).split(/(?<=\n)/);
  const path = put('acme/list.csv', header);
  const running = inbox.run({ settle: 1 });
  for (const row of rows) appendFileSync(path, await sleep(100, row));
  expect(await running).toMatchObject([{ outcome: 'done' }]);
  expect(await catalog.feeds()).toMatchObject([{ rows: 4 }]);
});

const WHOLE = list(40, 55);
const CUTS = [
  ['inside a row', WHOLE.indexOf('Pump 39'), 'waiting'],
  ['inside the last price', WHOLE.length - 2, 'waiting'],
  ['after half of its rows', WHOLE.indexOf('P120'), 'waiting'],
  ['before its first byte', 0, 'failed'],
] as const;

test.for(CUTS)('a file that has stalled %s stays until its rest has come', async ([, at]) => {
  const { put, run, feeds, concerns, price } = await site();
  put('acme/list.csv', list(40), day(1));
  await run();
  const path = put('acme/list.csv', WHOLE.slice(0, at));
  expect(await run()).toEqual(['list.csv arriving']);
  expect(await concerns()).toEqual([]);
  appendFileSync(path, WHOLE.slice(at));
  expect(await run()).toEqual(['list.csv done']);
  expect([await feeds(), await price('P139')]).toEqual([['finished', 'finished'], '59.55']);
});

test.for(CUTS)('a file that stays cut %s is a concern, until the next is in', async ([, at, outcome]) => {
  const { put, run, concerns, price, inbox } = await site();
  put('acme/list.csv', list(40), day(1));
  put('acme/cut.csv', WHOLE.slice(0, at), day(2));
  expect(await run()).toEqual(['list.csv done', `cut.csv ${outcome}`]);
  expect([await concerns(), await price()]).toEqual([[expect.stringContaining('acme')], '20.1']);
  put('acme/list.csv', WHOLE, day(3));
  await run();
  expect([await concerns(), await inbox.waiting()]).toEqual([[], []]);
});

test.runIf(process.platform === 'linux')(
  'a file that is open for writing is left, and in the end a concern',
  async () => {
    const { put, run, concerns } = await site();
    const descriptor = openSync(put('acme/list.csv', list(5)), 'a');
    expect(await run()).toEqual(['list.csv arriving']);
    setClock(Date.now() + HOUR);
    expect([await run(), await concerns()]).toEqual([['list.csv stuck'], ['stuck acme']]);
    writeSync(descriptor, 'X1,Seal,2\n');
    closeSync(descriptor);
    expect([await run(), await concerns()]).toEqual([['list.csv done'], []]);
  },
);

test('a file that grows after it was moved goes in whole, in place of its start', async () => {
  const { put, inbox, dir, run, feeds, files, catalog } = await site();
  put('acme/list.csv', 'name,sku\nPump,A100\nSeal,B2', day(1));
  const [{ file }] = await inbox.run({ settle: 0 });
  appendFileSync(join(dir, file), '00\nHose,C300\n');
  expect(await run()).toEqual(['list.csv done']);
  expect([await feeds(), files()]).toEqual([['undone', 'finished'], ['acme/done/list.csv']]);
  expect((await catalog.list()).products.map(({ sku }) => sku)).toEqual(['A100', 'B200', 'C300']);
});

test('touching a moved file, or copying the inbox, imports nothing', async () => {
  const { put, inbox, dir, run, catalog } = await site();
  put('acme/list.csv', list(5), day(1));
  const [{ file }] = await inbox.run({ settle: 0 });
  utimesSync(join(dir, file), day(9), day(9));
  cpSync(dir, `${dir}2`, { recursive: true });
  expect([await run(), await catalog.inbox(`${dir}2`).run({ settle: 0 })]).toEqual([[], []]);
});

test('a file that is replaced while it is read is not lost, and neither goes in under the date of the other', async () => {
  const { put, url, dir, run, catalog } = await site();
  put('acme/list.csv', list(5), day(1));
  let replace = () => put('acme/list.csv', list(6), day(2));
  const before = (method: string) => {
    if (method !== 'put') return;
    replace();
    replace = () => '';
  };
  await (await openWatched(url, { before })).inbox(dir).run({ settle: 0 });
  expect(await run()).toEqual(['list.csv done']);
  expect(await catalog.feeds()).toMatchObject([1, 2].map((n) => ({ rows: 4 + n, asOf: day(n).toISOString() })));
});

test('a store that is down fails the run, and no file', async () => {
  const { put, url, dir, files } = await site();
  put('acme/list.csv', list(5), day(1));
  const before = (method: string) => {
    if (method === 'putRecord') throw new PartlineError('STORE_UNAVAILABLE', 'Down.');
  };
  const inbox = (await openWatched(url, { before })).inbox(dir);
  await expect(inbox.run({ settle: 0 })).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
  expect(files()).toEqual(['acme/list.csv']);
});

test('a link is not followed, and a file that cannot be moved keeps no other out', async () => {
  const { put, dir, run, concerns, catalog, feeds } = await site();
  await catalog.setSource('bolt', { sends: 'delta', kind: 'supplier' });
  put('bolt/list.csv', 'sku\nB1\n', day(1));
  symlinkSync(dir, join(dir, 'bolt/done'));
  put('acme/list.csv', list(5), day(2));
  symlinkSync(put('.elsewhere.csv', list(9)), join(dir, 'acme/link.csv'));
  expect(await run()).toEqual(['link.csv stuck', 'done stuck', 'list.csv stuck', 'list.csv done']);
  await run();
  expect([await concerns(), await feeds()]).toEqual([
    ['stuck acme', 'stuck bolt', 'stuck bolt'],
    ['finished', 'finished'],
  ]);
});
