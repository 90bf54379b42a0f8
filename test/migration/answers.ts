/** The same questions for a catalog of either format. */
import type { Catalog } from '../../src/index.ts';
import { collect } from '../support/snapshot.ts';
import { without } from '../support/without.ts';

const SHOWN = 'PUMP PUMP-2 HOSE VALVE GASKET SEAL Żółw-🔧 BELT BELT-0 BELT-2 FUSE C10 C23 TORN LOST'.split(' ');

/** Answers have gained these since format 1. */
const ADDED = [
  'availableUnits',
  'brand',
  'offers',
  'collision',
  'corrections',
  'numbers',
  'matchedBy',
  'candidates',
  'equivalents',
  'replacement',
  'supplierStock',
];

export const exported = async (catalog: Catalog) => without(ADDED, await collect(catalog.export({ archived: true })));

export const shown = async (catalog: Catalog) =>
  without(ADDED, await Promise.all(SHOWN.map((sku) => catalog.show(sku))));

export async function answersOf(catalog: Catalog) {
  const listed = async (options: object) => (await collect(catalog.listAll(options))).map(({ sku }) => sku);
  // Requests and cost differ between stores.
  const { cost, ...stats } = await catalog.stats();
  return {
    export: await exported(catalog),
    show: await shown(catalog),
    feeds: (await catalog.feeds()).map(({ requests, ...feed }) => feed),
    stats,
    lists: {
      coolingByName: await listed({ category: 'cooling', sort: 'name' }),
      spares: await listed({ type: 'spare' }),
      inBerlin: await listed({ warehouse: 'berlin' }),
      discontinued: await listed({ status: 'discontinued' }),
      archived: await listed({ archived: true }),
    },
    suggestions: (await catalog.resolve('pump2')).suggestions,
  };
}

export type Answers = Awaited<ReturnType<typeof answersOf>>;
