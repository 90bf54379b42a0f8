import { expect } from 'vitest';
import type { Catalog } from '../../src/index.ts';
import type { Scenario } from '../support/random-feeds.ts';
import { collect, comparable, replayedSnapshot, snapshotOf } from '../support/snapshot.ts';

/** What must hold once every feed has been run to its end. */
export async function expectSound(catalog: Catalog, { feeds, skus }: Scenario, drawn: number[] = []): Promise<void> {
  const ids = (await collect(catalog.export())).map(({ id }) => id);
  expect(repeatsIn(ids), 'ids that products share').toEqual([]);
  expect(repeatsIn(drawn), 'ids that were drawn twice').toEqual([]);
  const history = (await catalog.feeds()).map(({ asOf, state }) => `${asOf} ${state}`);
  expect(history.sort(), 'the history').toEqual(feeds.map(({ asOf }) => `${asOf} finished`));
  expect(comparable(await snapshotOf(catalog, skus)), 'the catalog against the replay').toEqual(
    replayedSnapshot(feeds, skus),
  );
  expect(await catalog.check(), 'the check').toMatchObject({ ok: true, damage: [] });
}

function repeatsIn<T>(values: T[]): T[] {
  return values.filter((value, index) => values.indexOf(value) !== index);
}
