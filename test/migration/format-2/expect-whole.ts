import { expect } from 'vitest';
import type { Catalog, PastChange, Product } from '../../../src/index.ts';
import { setClock } from '../../catalog/clock.ts';
import { day } from '../../support/dated-feed.ts';
import { collect } from '../../support/snapshot.ts';
import type { TestStore } from '../../support/stores.ts';
import { type OldStore, oldAnswers, oldStore } from '../old-store.ts';
import { numbered } from '../past.ts';
import { type Answers, answersOf } from './past.ts';

export const OLD = oldAnswers<Answers>(2);

/** A store of format 2, on the day after its last feed. */
export function storeOfYesterday(store: TestStore): Promise<OldStore> {
  setClock(day(11));
  return oldStore(store, 2);
}

function withCurrencyCodes<T>(answer: T): T {
  return JSON.parse(JSON.stringify(answer).replace(/(eur|€)"/g, 'EUR"'));
}

/** Lines have gained `by` and `at`, and those about stock now come last in their feed. */
export function inOneOrder(lines: PastChange[]) {
  const isOfStock = ({ field }: PastChange) => field.includes('stock:');
  const sorted = [...lines.filter((line) => !isOfStock(line)), ...lines.filter(isOfStock)];
  return withCurrencyCodes(sorted.map(({ by, at, ...line }) => line));
}

/** A Bosch oil filter and a Mann air filter were one part, since their names share a word. */
const COLLISION = {
  collides: true,
  name: null,
  brand: null,
  price: null,
  currency: null,
  stock: {},
  attributes: {},
  current: [],
  latest: [],
};

/** Each offer now has its source's attributes, currencies are codes, and 55501 is two parts. */
function underTodaysRules(product: Product): Product {
  const offers = product.offers.map((offer) => {
    const own = offer.source === 'bolt' ? { Brand: offer.brand as string } : product.attributes;
    return Object.keys(own).length > 0 ? { ...offer, attributes: own } : offer;
  });
  return withCurrencyCodes({ ...product, offers, ...(product.sku === '55501' && COLLISION) });
}

/** The next writer finishes the feed that was left unfinished, which then has changed these. */
export const AFTER_UNFINISHED = {
  ...Object.fromEntries(numbered('S', 6).map((sku) => [sku, { price: '2' }])),
  S16: { status: 'discontinued' },
};

/** The export is that of format 2, but for the products that are named. */
export async function expectExport(catalog: Catalog, changed: Record<string, object> = {}): Promise<void> {
  const products = await collect(catalog.export({ archived: true }));
  const expected = OLD.export.map(underTodaysRules);
  const isUnchanged = ({ sku }: Product) => !(sku in changed);
  expect(products.filter(isUnchanged)).toEqual(expected.filter(isUnchanged));
  expect(Object.fromEntries(products.map((product) => [product.sku, product]))).toMatchObject(changed);
  expect(await catalog.check()).toMatchObject({ ok: true, damaged: 0 });
}

/** The catalog is sound, and gives every answer that format 2 gave. Sources and feeds have gained fields since. */
export async function expectWhole(catalog: Catalog): Promise<void> {
  await expectExport(catalog);
  const { history, corrections, sources, summaries } = await answersOf(catalog);
  expect(history.map(inOneOrder)).toEqual(OLD.history.map(inOneOrder));
  expect(corrections).toEqual(withCurrencyCodes(OLD.corrections).map((one) => ({ ...one, by: null })));
  expect({ sources, summaries }).toMatchObject({
    sources: OLD.sources.map((one) => ({ ...one, by: null, at: null })),
    summaries: OLD.summaries.map((one) => ({
      ...one,
      by: null,
      undoneBy: null,
      undoUntil: one.undoUntil && day(10 + 45),
    })),
  });
  const asked = (await catalog.status()).concerns.filter(({ kind }) => kind === 'owner');
  expect(asked.map(({ source }) => source)).toEqual(['acme', 'bolt']);
}

/** Follows the changes from a cursor of format 2. All that the mirror held then is out of date. */
export async function expectFollowerInStep(catalog: Catalog, name: keyof Answers['followers']): Promise<void> {
  let { cursor, skus } = OLD.followers[name];
  const mirror = new Map<string, Product | 'stale'>(skus.map((sku) => [sku, 'stale']));
  for (let more = true; more; ) {
    const page = await catalog.changes({ after: cursor, limit: 7 });
    for (const { sku, product } of page.changes) product ? mirror.set(sku, product) : mirror.delete(sku);
    ({ cursor, more } = page);
  }
  expect(mirror).toEqual(new Map((await collect(catalog.export())).map((product) => [product.sku, product])));
  expect((await catalog.changes({ after: cursor })).changes).toEqual([]);
}
