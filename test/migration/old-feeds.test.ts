// What becomes of feeds that were imported, held or begun under format 1.
import { expect, test } from 'vitest';
import { setClock } from '../catalog/clock.ts';
import { day } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { exported } from './answers.ts';
import { migrated, OLD_ANSWERS, oldExportBut } from './old-store.ts';
import {
  BOLT,
  BOLT_RECORDS,
  cutNight,
  FEED_NUMBERS,
  HELD,
  LAST_NIGHT,
  numbered,
  send,
  THEN,
  UNFINISHED,
} from './past.ts';

const DROPPED = { status: 'discontinued', current: [] };
const each = (skus: string[], fields: object) => Object.fromEntries(skus.map((sku) => [sku, fields]));

const AFTER_HELD = oldExportBut(each(numbered('C', 14).slice(2), DROPPED));
const AFTER_UNFINISHED = oldExportBut({ ...each(numbered('S', 6), { price: '2' }), S16: DROPPED });

forEachStore((store) => {
  function nextDay() {
    setClock(day(11));
    return migrated(store);
  }

  test('a finished, dated feed is still known when it comes again', async () => {
    const catalog = await nextDay();
    expect(await send(catalog, LAST_NIGHT)).toMatchObject({
      run: 'repeated',
      feed: FEED_NUMBERS.lastNight,
      written: 0,
    });
    expect(await catalog.importRecords(BOLT_RECORDS, BOLT)).toMatchObject({ run: 'repeated', feed: FEED_NUMBERS.bolt });
    expect(await exported(catalog)).toEqual(OLD_ANSWERS.export);
    expect(await catalog.feeds()).toHaveLength(OLD_ANSWERS.feeds.length);
  });

  test('it cannot be undone, and the refusal says why', async () => {
    const catalog = await nextDay();
    const refusal = { code: 'FEED_CLOSED', message: expect.stringContaining('before feeds were kept') };
    await expect(catalog.undo(FEED_NUMBERS.bolt)).rejects.toMatchObject(refusal);
    await expect(collect(catalog.feedChanges(FEED_NUMBERS.bolt))).rejects.toMatchObject({ code: 'FEED_CLOSED' });
    expect(await catalog.feed(FEED_NUMBERS.bolt)).toMatchObject({ state: 'finished', undoUntil: null, report: null });
    expect(await catalog.history('PUMP')).toEqual([]);
    expect(await exported(catalog)).toEqual(OLD_ANSWERS.export);
  });

  test('a held feed is finished without its file', async () => {
    const catalog = await nextDay();
    const summary = { state: 'finished', asOf: day(7), rows: 2, delisted: 12 };
    expect(await catalog.finish(FEED_NUMBERS.held)).toMatchObject(summary);
    expect(await exported(catalog)).toEqual(AFTER_HELD);

    await catalog.undo((await send(catalog, cutNight(8, 14, 1.5))).feed);
    expect(await exported(catalog)).toEqual(AFTER_HELD);
  });

  test('a held feed is held again by its file, and finished with force', async () => {
    const catalog = await nextDay();
    expect(await send(catalog, HELD)).toMatchObject({ feed: FEED_NUMBERS.held, held: true, guard: { affected: 12 } });
    expect(await exported(catalog)).toEqual(OLD_ANSWERS.export);

    expect(await send(catalog, HELD, { force: true })).toMatchObject({ feed: FEED_NUMBERS.held, delisted: 12 });
    expect(await exported(catalog)).toEqual(AFTER_HELD);
  });

  test('a held feed is superseded by the whole file', async () => {
    const catalog = await nextDay();
    expect(await send(catalog, cutNight(8, 14, 1.5))).toMatchObject({ held: false, updated: 14 });
    expect(await catalog.feed(FEED_NUMBERS.held)).toMatchObject({ state: 'superseded' });
    await expect(catalog.finish(FEED_NUMBERS.held)).rejects.toMatchObject({ code: 'FEED_CLOSED' });
    expect(await exported(catalog)).toEqual(oldExportBut(each(numbered('C', 14), { price: '1.5' })));
  });

  test('a held feed can be discarded, which leaves the rows that format 1 let in', async () => {
    const catalog = await nextDay();
    expect(await catalog.undo(FEED_NUMBERS.held)).toMatchObject({ state: 'undone', written: 0 });
    expect(await exported(catalog)).toEqual(OLD_ANSWERS.export);
  });

  test('an unfinished feed needs its file, which continues it under its number and time', async () => {
    const catalog = await nextDay();
    const needsFile = { code: 'FEED_CLOSED', message: expect.stringContaining('import its files again') };
    await expect(catalog.finish(FEED_NUMBERS.unfinished)).rejects.toMatchObject(needsFile);

    const report = await send(catalog, UNFINISHED);
    expect(report).toMatchObject({ run: 'continued', feed: FEED_NUMBERS.unfinished, asOf: THEN, rows: 6, delisted: 1 });
    expect(await exported(catalog)).toEqual(AFTER_UNFINISHED);
    expect(await catalog.feed(FEED_NUMBERS.unfinished)).toMatchObject({ state: 'finished', rows: 6 });
  });

  test('its missing shard, and those that it then waits for, finish it too', async () => {
    const catalog = await nextDay();
    const { feed, waitingFor } = await send(catalog, UNFINISHED, { shard: '2/2' });
    for (const shard of waitingFor) await send(catalog, UNFINISHED, { shard });
    expect(await catalog.feed(feed)).toMatchObject({ feed: FEED_NUMBERS.unfinished, state: 'finished', rows: 6 });
    expect(await exported(catalog)).toEqual(AFTER_UNFINISHED);
  });
});
