// A simulation that cannot fail shows nothing. Each fault takes one safeguard away, from outside the library.
import { expect, test } from 'vitest';
import type { Store, StoredRecord } from '../../src/stores/store.ts';
import { type PlantedFault, simulate } from './simulation.ts';

const MOST_SEEDS = 300;

function overriding(store: Store, overrides: Partial<Store>): Store {
  return new Proxy(store, {
    get(_, name: keyof Store) {
      const member = store[name];
      return overrides[name] ?? (typeof member === 'function' ? member.bind(store) : member);
    },
  });
}

/** A write goes over whatever is there by now. */
const noRevisionCheck: PlantedFault = (store) =>
  overriding(store, {
    async put(writes) {
      const held = await store.get(writes.map(({ item }) => item.key));
      return store.put(
        writes.map(({ item, text }) => {
          const previous = held.find(({ key }) => key === item.key) ?? null;
          return { item: { ...item, revision: (previous?.revision ?? 0) + 1 }, text, previous };
        }),
      );
    },
  });

/** An importer's second look at the watermark sees what its first one saw. */
const noSecondLook: PlantedFault = (store) => {
  const looks: (StoredRecord | null)[] = [];
  return overriding(store, {
    async getRecord(kind, name) {
      const record = await store.getRecord(kind, name);
      return kind === 'source' && looks.push(record) === 2 ? (looks[0] ?? null) : record;
    },
  });
};

/** A block is used whether or not its reservation won. Feed numbers are spared, so that it is the ids that tell. */
const unconfirmedBlock =
  (sequence: string): PlantedFault =>
  (store) =>
    overriding(store, {
      advanceSequence: async (name, from, to) => (await store.advanceSequence(name, from, to)) || name === sequence,
    });

/** The archive keeps the first copy of a product that it was given, and passes it off as the newest. */
const firstCopyStays: PlantedFault = (store) =>
  overriding(store, {
    async putCopies(copies) {
      const held = await store.getCopies(copies.map(({ key }) => key));
      await store.putCopies(
        copies.map((copy) => ({ ...copy, text: (held.find(({ key }) => key === copy.key) ?? copy).text })),
      );
    },
  });

test.for([
  ['an archive that keeps an outdated copy', firstCopyStays, 'the catalog against the replay'],
  ['no revision check', noRevisionCheck, 'the catalog against the replay'],
  ['no second look at the watermark', noSecondLook, 'the catalog against the replay'],
  ["products' ids from a block that is not confirmed", unconfirmedBlock('partline.products'), 'products share'],
  ['ids drawn from a block that is not confirmed', unconfirmedBlock('orders'), 'drawn twice'],
] as const)('the simulation catches %s', async ([, fault, symptom]) => {
  let seed = 0;
  let failure: Error | undefined;
  while (!failure && seed < MOST_SEEDS) {
    await simulate(++seed, ':memory:', fault).catch((error) => {
      failure = error;
    });
  }
  expect(failure?.message).toContain(symptom);
  expect(failure?.message).toContain(`SIMULATION_SEED=${seed} `);
  // The fault is to blame: the same seed passes without it.
  await simulate(seed, ':memory:');
});
