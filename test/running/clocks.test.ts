// One host with a wrong clock does no lasting harm.
import { expect, test } from 'vitest';
import { HOUR, setClock } from '../catalog/clock.ts';
import { parts, priceCounts, statesOf } from '../catalog/parts.ts';
import { forEachStore } from '../support/stores.ts';

const DAY = 24 * HOUR;
const START = Date.UTC(2024, 0, 1);
const at = (days: number) => setClock(START + days * DAY);
const daysOf = (time: string) => Math.round(((Date.parse(time) - START) / DAY) * 100) / 100;
const send = (catalog, price: number, options = {}) =>
  catalog.importRecords(parts(3, { price }), { source: 'acme', full: true, ...options });
const concernsOf = async (catalog) => (await catalog.status()).concerns.map(({ kind, feed }) => `${kind} ${feed}`);
const isKept = async (catalog, feed: number) => (await catalog.feed(feed)).report !== null;

forEachStore((store) => {
  /** Feeds 1 to 3, on days 0 to 2. */
  async function afterThreeNights() {
    const url = await store.url();
    const catalog = await store.open(url);
    await catalog.settings({ keep: '14d' });
    for (const night of [0, 1, 2]) {
      at(night);
      await send(catalog, 10 + night);
    }
    return { url, catalog };
  }

  test('imports from a clock that is a year ahead expire nothing, and are dated again by the next', async () => {
    const { catalog } = await afterThreeNights();
    await catalog.setSource('acme', { expectEvery: '2d' });
    at(367);
    await send(catalog, 20);
    await send(catalog, 21);
    await catalog.settings({ keep: '14d' });

    at(3);
    expect(await concernsOf(catalog)).toEqual(['ahead 4', 'ahead 5']);
    const other = await catalog.importRecords([{ sku: 'B' }], { source: 'bolt' });
    expect(daysOf(other.asOf)).toBe(3);
    const feeds = (await catalog.feeds()).slice(3).map(({ state, asOf }) => `${state} ${daysOf(asOf)}`);
    expect(feeds).toEqual(['undone 367', 'undone 367', 'finished 2', 'finished 2', 'finished 3']);
    expect(await priceCounts(catalog)).toEqual({ 21: 3, null: 1 });
    expect((await catalog.resolve('P0', { at: new Date(START + 2 * DAY) })).product?.price).toBe('21');
    expect(await catalog.undo(2)).toMatchObject({ state: 'undone' });
    expect(await send(catalog, 30, { asOf: new Date(START + 2.5 * DAY) })).toMatchObject({ updated: 3 });
    expect(await concernsOf(catalog)).toEqual([]);
    at(5);
    expect(await concernsOf(catalog)).toEqual(['overdue 9']);
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('a feed that such a clock has dated explicitly is a concern, and expiry goes on past it', async () => {
    const { url, catalog } = await afterThreeNights();
    await catalog.setSource('acme', { expectEvery: '2d' });
    at(367);
    await send(catalog, 20, { asOf: new Date() });
    at(5);
    expect(await concernsOf(catalog)).toEqual(['ahead 4', 'overdue 3']);
    expect(daysOf((await send(catalog, 30)).asOf)).toBe(5);

    const raw = await store.openRaw(url);
    const pages = await raw.listRecordNames('page');
    for (const night of [16, 17, 20, 21]) {
      at(night);
      await send(catalog, 30);
    }
    const left = await raw.listRecordNames('page');
    // The wrong feed keeps its three runs, and feed 5 its entries, since it is the newest that has expired.
    expect(pages.filter((name) => left.includes(name)).length).toBeLessThanOrEqual(4);
    expect(await catalog.undo(4)).toMatchObject({ state: 'undone' });
    expect(await priceCounts(catalog)).toEqual({ 30: 3 });
  });

  test('the first import of a catalog may have the wrong clock too', async () => {
    const catalog = await store.open();
    at(365);
    await send(catalog, 20);
    at(0);
    expect(daysOf((await send(catalog, 10)).asOf)).toBe(0);
    at(1);
    await catalog.importRecords([{ sku: 'B' }], { source: 'bolt' });
    expect(await priceCounts(catalog)).toEqual({ 10: 3, null: 1 });
    expect(await concernsOf(catalog)).toEqual([]);
  });

  test('a feed from a clock that is 30 days behind counts as the newest, and is kept like any other', async () => {
    const { catalog } = await afterThreeNights();
    const { cursor: after } = await catalog.changes();
    at(-28);
    expect(await send(catalog, 20)).toMatchObject({ updated: 3 });
    at(3);
    await catalog.importRecords([{ sku: 'B' }], { source: 'bolt' });
    expect((await catalog.changes({ after })).changes).toHaveLength(4);
    await catalog.undo(4);
    await catalog.undo(3);
    expect(await priceCounts(catalog)).toEqual({ 11: 3, null: 1 });
  });

  test("a feed that is dated 23 hours ahead moves only its own source's undated feeds", async () => {
    const { catalog } = await afterThreeNights();
    await send(catalog, 20, { asOf: new Date(Date.now() + 23 * HOUR) });
    const sendOther = (price: number, options = {}) =>
      catalog.importRecords(parts(1, { price }, 'B'), { source: 'bolt', ...options });
    expect(daysOf((await sendOther(1)).asOf)).toBe(2);
    at(2.1);
    expect(await sendOther(2, { asOf: new Date() })).toMatchObject({ updated: 1 });
    expect(await send(catalog, 21)).toMatchObject({ updated: 3 });
  });

  test('after a long pause, feeds expire once imports on two days agree on the time', async () => {
    const { catalog } = await afterThreeNights();
    const areInStore = async (days: number) => {
      at(2);
      const kept = await isKept(catalog, 1);
      at(days);
      return kept;
    };
    for (const days of [100, 100.2]) {
      at(days);
      await send(catalog, 12);
      expect(await areInStore(days)).toBe(true);
    }
    at(101);
    await send(catalog, 12);
    expect(await areInStore(101)).toBe(false);
    expect(await statesOf(catalog)).toEqual(Array(6).fill('finished'));
  });

  test('with weekly imports, each lets go what was past the keep time at the one before it', async () => {
    const catalog = await store.open();
    await catalog.settings({ keep: '14d' });
    for (const week of [0, 1, 2, 3, 4]) {
      at(7 * week);
      await send(catalog, 10);
    }
    at(0);
    expect([await isKept(catalog, 2), await isKept(catalog, 3)]).toEqual([false, true]);
  });
});
