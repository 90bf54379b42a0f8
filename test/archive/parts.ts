import type { Catalog, ListOptions } from '../../src/index.ts';
import { day, delta, importFeeds } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';

const status = 'discontinued';

/** FIRST -> OLD -> NEW. By `CUTOFF`, only GONE and OLD are due. */
export const PARTS = [
  delta(1, [
    { sku: 'FIRST', name: 'First pump', successor: 'OLD' },
    { sku: 'OLD', name: 'Pump', category: 'Cooling', price: '7.50', colour: 'red', status, successor: 'NEW' },
    { sku: 'NEW', name: 'New pump', quantity: 3 },
    { sku: 'GONE', name: 'Valve', quantity: 0, status },
    { sku: 'STOCKED', status, quantity: 1 },
    { sku: 'RECENT', status },
  ]),
  delta(10, [{ sku: 'RECENT', name: 'Hose' }]),
];
export const CUTOFF = { before: day(10) };
export const DUE = ['GONE', 'OLD'];

export async function withArchivedParts(catalog: Catalog, to?: string): Promise<Catalog> {
  await (await importFeeds(catalog, PARTS)).archive({ ...CUTOFF, to });
  return catalog;
}

export async function listed(catalog: Catalog, options: ListOptions = {}): Promise<string[]> {
  return (await collect(catalog.listAll(options))).map(({ sku }) => sku);
}
