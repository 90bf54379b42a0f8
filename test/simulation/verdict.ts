import { expect } from 'vitest';
import type { Catalog, Product } from '../../src/index.ts';
import type { Scenario } from '../support/random-feeds.ts';
import { asReplayed, collect, comparable, replayedSnapshot, type Snapshot, snapshotOf } from '../support/snapshot.ts';

/** What must hold once every feed has been run to its end. */
export async function expectSound(catalog: Catalog, { feeds, skus }: Scenario, drawn: number[] = []): Promise<void> {
  const ids = (await collect(catalog.export({ archived: true }))).map(({ id }) => id);
  expect(repeatsIn(ids), 'ids that products share').toEqual([]);
  expect(repeatsIn(drawn), 'ids that were drawn twice').toEqual([]);
  const history = (await catalog.feeds()).map(({ asOf, state }) => `${asOf} ${state}`);
  expect(history.sort(), 'the history').toEqual(feeds.map(({ asOf }) => `${asOf} finished`));
  expect(comparable(await unarchivedSnapshotOf(catalog, skus)), 'the catalog against the replay').toEqual(
    replayedSnapshot(feeds, skus),
  );
  expect(await catalog.check(), 'the check').toMatchObject({ ok: true, damage: [] });
}

/** The replay knows no archive, and what is in it depends on the order. So that mark alone is taken off. */
async function unarchivedSnapshotOf(catalog: Catalog, skus: readonly string[]): Promise<Snapshot> {
  const products = await collect(catalog.export({ archived: true }));
  const isLive = ({ status, stock }: Product) => status === 'active' || Object.values(stock).some(Boolean);
  expect(
    products.filter((product) => product.archived && isLive(product)),
    'archived, yet active or stocked',
  ).toEqual([]);
  return {
    products: products.map((product) => ({ ...asReplayed(product), archived: false })),
    resolutions: (await snapshotOf(catalog, skus)).resolutions.map(({ state, product, ...answers }) => ({
      ...answers,
      state: `${state}` === 'archived' ? 'discontinued' : state,
      product: product && { ...product, archived: false },
    })),
  };
}

function repeatsIn<T>(values: T[]): T[] {
  return values.filter((value, index) => values.indexOf(value) !== index);
}
