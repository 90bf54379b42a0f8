import assert from 'node:assert/strict';
import type { Catalog, FeedSummary, Product } from '../../src/index.ts';
import type { DatedFeed } from '../support/dated-feed.ts';
import type { Scenario } from '../support/random-feeds.ts';
import { type Replay, replay } from '../support/replay.ts';
import { keyOf } from '../support/replay-record.ts';
import { asReplayed, collect, comparable, linksOn, replayedAnswersIn, type Snapshot } from '../support/snapshot.ts';
import { decisionsThatStand } from './decisions-verdict.ts';
import { PRICE_DAYS } from './feeds/offers.ts';
import { feedsThatStand } from './history-verdict.ts';
import { Testimony } from './testimony.ts';

/** On both sides of the days on which random links begin and end. */
const DAYS = ['2019-12-31', ...[1, 2, 3, 4, 5, 6].map((day) => `2020-01-0${day}`)].concat(
  ['2021-06-01', '2021-12-31', '2022-01-01'],
  ['2998-01-01', '2998-06-01', '2998-06-02', '2999-01-01'],
);

/** What must hold once every import and undo has been run to its end. */
export async function expectSound(
  catalog: Catalog,
  { feeds, skus: unprefixed }: Scenario,
  testimony = new Testimony(),
): Promise<void> {
  // A call that fails before a feed is registered leaves a line, which must stand for nothing.
  const history = (await catalog.feeds()).filter(({ state }) => state !== 'failed');
  const standing = feedsThatStand(history, feeds, testimony);
  const replayed = replay([...standing.keys()], await decisionsThatStand(catalog, testimony));
  const products = await collect(catalog.export({ archived: true }));
  const skus = numbersToAsk(unprefixed, [...standing.keys()], replayed);

  expectSame(repeatsIn(products.map(({ id }) => id)), [], 'Ids that products share');
  expectSame(repeatsIn(testimony.drawnIds), [], 'Ids that were drawn twice');
  expectSame(products.filter(isArchivedAlive), [], 'Archived, yet active or stocked');
  expectSame(
    comparable(await unarchivedSnapshotOf(catalog, products, skus)),
    { products: replayed.products, resolutions: skus.map(replayed.resolve) },
    'The catalog against the replay',
  );
  expectLinksOnOtherDays(products, replayed);
  await expectPricesOnOtherDays(catalog, [...standing.keys()], replayed);
  for (const sku of skus) await expectProvenance(catalog, sku, replayed, standing);
  if (history.length === standing.size) {
    const created = history.reduce((sum, feed) => sum + feed.created, 0);
    expectSame(created, products.length, 'The rows that count as created against the products');
  }
  const { damage, unfinishedFeeds } = await catalog.check();
  expectSame({ damage, unfinishedFeeds }, { damage: [], unfinishedFeeds: [] }, 'The check');
}

/** For a scenario that knows which feeds stand, and has no ranks, corrections or archive. */
export async function expectProducts(catalog: Catalog, feeds: readonly DatedFeed[]): Promise<void> {
  const products = (await collect(catalog.export())).map(asReplayed);
  expectSame(products, replay(feeds).products, 'The catalog against the replay');
}

export async function expectNoDamage(catalog: Catalog): Promise<void> {
  expectSame((await catalog.check()).damage, [], 'The check');
}

/** An unknown number leads to the product that has it behind a prefix, which the replay does not follow. */
function numbersToAsk(skus: readonly string[], feeds: readonly DatedFeed[], replayed: Replay): readonly string[] {
  const prefix = feeds.find((feed) => feed.prefix)?.prefix;
  if (!prefix) return skus;
  return [...skus.filter((sku) => replayed.resolve(sku).state !== 'unknown'), ...skus.map((sku) => prefix + sku)];
}

function isArchivedAlive({ archived, status, stock }: Product): boolean {
  return archived && (status === 'active' || Object.values(stock).some(Boolean));
}

/** The replay knows no archive, and what is in it depends on the order. So that mark alone is taken off. */
async function unarchivedSnapshotOf(catalog: Catalog, products: Product[], skus: readonly string[]): Promise<Snapshot> {
  const unarchived = (product: Product) => ({ ...asReplayed(product), archived: false });
  return {
    products: products.map(unarchived),
    resolutions: (await catalog.resolveMany(skus)).map((resolution) => ({
      ...replayedAnswersIn(resolution),
      state: resolution.state === 'archived' ? 'discontinued' : resolution.state,
      product: resolution.product && unarchived(resolution.product),
    })),
  };
}

function expectLinksOnOtherDays(products: Product[], replayed: Replay): void {
  for (const product of products) {
    const byDay = (linksOf: (day: string) => unknown) => Object.fromEntries(DAYS.map((day) => [day, linksOf(day)]));
    expectSame(
      byDay((day) => linksOn(product, day)),
      byDay((day) => replayed.linksOn(product.sku, day)),
      `The links of ${product.sku} against the replay`,
    );
  }
}

/** From the newest feed's day on. A catalog forgets the prices that were overtaken before it. */
async function expectPricesOnOtherDays(catalog: Catalog, feeds: readonly DatedFeed[], replayed: Replay): Promise<void> {
  if (!feeds.some(({ records }) => records.some((record) => record.price_from || record.price_until))) return;
  for (const at of PRICE_DAYS.filter((day) => feeds.every(({ asOf }) => asOf.slice(0, 10) <= day))) {
    for (const { sku, price, currency, offers } of await exportOn(catalog, at)) {
      expectSame(
        { price, currency, offers },
        replayed.pricesOn(sku, at),
        `The catalog against the replay, for ${sku} on ${at}`,
      );
    }
  }
}

/** An export refuses a past day, so the clock is put there while it runs. */
async function exportOn(catalog: Catalog, day: string): Promise<Product[]> {
  const clock = Date;
  const now = () => clock.parse(day);
  globalThis.Date = new Proxy(clock, { get: (_, name) => (name === 'now' ? now : Reflect.get(clock, name)) });
  try {
    return await collect(catalog.export({ archived: true }));
  } finally {
    globalThis.Date = clock;
  }
}

/** A skipped row keeps an older stamp in its item, and `show` must see through that. */
async function expectProvenance(catalog: Catalog, sku: string, replayed: Replay, feeds: Map<DatedFeed, FeedSummary>) {
  const { provenance, droppedBy, product } = await catalog.show(sku);
  if (!product) return;
  const line = (field: string, feed: number | undefined) => `${keyOf(field)} from feed ${feed}`;
  expectSame(
    { said: provenance.map(({ field, feed }) => line(field, feed)).sort(), droppedBy },
    {
      said: replayed
        .provenance(sku)
        .map(({ field, feed }) => line(field, feeds.get(feed)?.feed))
        .sort(),
      droppedBy: replayed.droppedBy(sku),
    },
    `The provenance of ${sku} against the replay`,
  );
}

export function expectSame(actual: unknown, expected: unknown, what: string): void {
  try {
    assert.deepEqual(actual, expected);
  } catch (error) {
    (error as Error).message = `${what}: ${(error as Error).message}`;
    throw error;
  }
}

function repeatsIn<T>(values: T[]): T[] {
  return values.filter((value, index) => values.indexOf(value) !== index);
}
