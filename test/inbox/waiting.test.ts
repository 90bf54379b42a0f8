import { expect, test } from 'vitest';
import { HOUR, setClock } from '../catalog/clock.ts';
import { forEachStore } from '../support/stores.ts';
import { day, list, site, twoPrices } from './site.ts';

const NET_2 = { map: { price: 'Net 2' } };

forEachStore((store) => {
  test('files with the same question are one concern, keep no other out, and go in with one answer', async () => {
    const { put, run, inbox, catalog, concerns, price, files } = await site(await store.url());
    await catalog.setSource('bolt', { sends: 'delta', kind: 'supplier' });
    for (const n of [1, 2, 3]) put(`acme/${n}.csv`, twoPrices(20, 10 + n), day(n));
    put('bolt/list.csv', 'sku,name\nB1,Bolt\n', day(4));
    expect(await run()).toEqual(['list.csv done', '1.csv waiting', '2.csv waiting', '3.csv waiting']);
    expect(await concerns()).toEqual(['held acme']);

    const [first] = await inbox.waiting();
    expect(first).toMatchObject({ source: 'acme', feed: 1, questions: [{ about: 'price' }] });
    const tried = await inbox.answer(first.file, { ...NET_2, dryRun: true });
    expect(tried).toMatchObject({ file: { outcome: 'waiting' }, report: { held: false, created: 20 } });
    expect(await inbox.answer(first.file)).toMatchObject({ file: first, report: { held: true } });
    await expect(inbox.answer(first.file, { map: { price: 'Net 9' } })).rejects.toThrow('Net 9');
    expect([await price(), await concerns()]).toEqual([undefined, ['held acme']]);

    const { others } = await inbox.answer(first.file, { ...NET_2, by: 'buyer' });
    expect(others.map(({ outcome }) => outcome)).toEqual(['done', 'done']);
    expect((await catalog.feeds({ source: 'acme' })).slice(1)).toMatchObject(
      ['buyer', 'inbox', 'inbox'].map((by, at) => ({ by, full: true, asOf: day(at + 1).toISOString() })),
    );
    expect([await price(), await concerns()]).toEqual(['21.13', []]);
    expect(files().filter((file) => !file.includes('/done/'))).toEqual([]);
  });
});

test('an answer to the newest file settles the older ones too', async () => {
  const { put, run, inbox, catalog, concerns, price, files } = await site();
  await catalog.setSource('acme', { sends: 'delta' });
  for (const n of [1, 2, 3]) put(`acme/${n}.csv`, twoPrices(30 - n, 10 + n), day(n));
  await run();
  await inbox.answer((await inbox.waiting())[2].file, NET_2);
  expect([await price(), await price('P128'), await concerns()]).toEqual(['21.13', '49.11', []]);
  expect(files()).toEqual([1, 2, 3].map((n) => `acme/done/${n}.csv`));
});

test('the kind is what the source has sent, and is asked for where that is nothing or both', async () => {
  const { put, run, inbox, catalog, concerns } = await site();
  await catalog.importRecords([{ sku: 'F1' }], { source: 'lists', full: true, asOf: day(1) });
  for (const source of ['deltas', 'both']) await catalog.importRecords([{ sku: source }], { source, asOf: day(1) });
  await catalog.importRecords([{ sku: 'B2' }], { source: 'both', full: true, asOf: day(1) });
  for (const source of ['lists', 'deltas', 'both', 'new']) put(`${source}/${source}.csv`, `sku\n${source}-2\n`, day(2));
  expect(await run()).toEqual(['deltas.csv done', 'lists.csv done', 'both.csv waiting', 'new.csv waiting']);
  expect((await catalog.feeds()).slice(4).map(({ full }) => full)).toEqual([false, true]);
  expect(await concerns()).toEqual(['waiting both', 'waiting new']);

  const [{ file, questions }, other] = await inbox.waiting();
  await catalog.setSource('both', { sends: 'delta' });
  await expect(inbox.answer(file, { sends: 'full', answersOnly: true })).rejects.toMatchObject({ code: 'FORBIDDEN' });
  expect((await inbox.answer(other.file, { force: true })).report).toMatchObject({
    held: true,
    questions: [{ about: 'sends' }],
  });
  expect((await inbox.answer(file, questions[0].choices[1].options)).report).toMatchObject({ full: true, held: false });
  await catalog.setSource('new', { sends: 'delta' });
  expect([await run(), await concerns()]).toEqual([['new.csv done'], []]);
  const said = (await catalog.sources()).map(({ source, sends }) => `${source} ${sends}`);
  expect(said).toEqual(['acme full', 'both full', 'deltas null', 'lists null', 'new delta']);
});

test.for([
  ['finish', 'done', 2],
  ['undo', 'discarded', 40],
] as const)('`%s` of its held feed settles the file', async ([call, folder, products]) => {
  const { put, run, inbox, catalog, concerns } = await site();
  put('acme/1.csv', list(40), day(1));
  put('acme/2.csv', list(2), day(2));
  await run();
  expect(await inbox.waiting()).toMatchObject([{ feed: 2, guard: { affected: 38 } }]);
  await catalog[call](2);
  expect([await inbox.waiting(), await concerns()]).toEqual([[], []]);
  expect(await run()).toEqual([`2.csv ${folder}`]);
  expect((await catalog.list({ status: 'active' })).products).toHaveLength(products);
});

test('a file is discarded with its feed, and only a waiting file can be named', async () => {
  const { put, run, inbox, feeds, files, concerns } = await site();
  put('acme/list.csv', twoPrices(20), day(1));
  await run();
  const [{ file }] = await inbox.waiting();
  for (const other of [`../inbox/${file}`, 'acme/list.csv', '../catalog.db'])
    await expect(inbox.discard(other)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await inbox.discard(file);
  expect([await feeds(), files(), await concerns()]).toEqual([['undone'], ['acme/discarded/list.csv'], []]);
});

test('files that wait behind a held feed are superseded with it', async () => {
  const { put, run, concerns } = await site();
  for (const [at, count] of [40, 2, 3, 40].entries()) put(`acme/${at + 1}.csv`, list(count), day(at + 1));
  expect(await run()).toEqual(['1.csv done', '4.csv done', '2.csv outdated', '3.csv outdated']);
  expect(await concerns()).toEqual([]);
});

test('a file goes on waiting when its held feed expires', async () => {
  const { put, run, feeds, concerns } = await site();
  put('acme/list.csv', twoPrices(20), day(1));
  await run();
  setClock(Date.now() + 100 * 24 * HOUR);
  expect([await run(), await concerns()]).toEqual([['list.csv waiting'], ['held acme']]);
  expect(await feeds()).toHaveLength(2);
});
