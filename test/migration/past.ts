/** What a shop did under format 1. The fixtures hold the outcome, so any change here needs new ones. */
import type { Catalog, ImportOptions, ImportReport } from '../../src/index.ts';
import { day } from '../support/dated-feed.ts';
import { fileOf } from '../support/files.ts';

/** The clock stood at this time throughout. */
export const THEN = day(10);

export interface FeedOfLines extends ImportOptions {
  name: string;
  lines: string[];
}

export function send(catalog: Catalog, { name, lines, ...own }: FeedOfLines, options: ImportOptions = {}) {
  return catalog.import(fileOf(`${lines.join('\n')}\n`, name), { ...own, ...options }) as Promise<ImportReport>;
}

function fullCsv(source: string, n: number | null, header: string, rows: string[]): FeedOfLines {
  return { name: `${source}.csv`, lines: [header, ...rows], source, full: true, ...(n !== null && { asOf: day(n) }) };
}

export const numbered = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, n) => `${prefix}${n + 10}`);

export const ACME_ROWS = {
  pump: 'PUMP,Water pump,Cooling,9,Berlin,4,PUMP-2,red',
  newPump: 'PUMP-2,"Water pump, 2"" inlet",Cooling,12.50,Berlin,7,,',
  hose: 'HOSE,Hose,Cooling,3,Berlin,20,,black',
  valve: 'VALVE,Valve,Brakes,5,Berlin,1,,',
  gasket: 'GASKET,Gasket,Seals,0.4,Berlin,2,PUMP-2,green',
  seal: 'SEAL,Seal,Seals,0.2,Berlin,3,,blue',
  wrench: "Żółw-🔧,Fitter's wrench \\ 10 mm,Tools,8,Łódź,1.5,,",
};
const { pump, newPump, hose, valve, gasket, seal, wrench } = ACME_ROWS;

export const acmeNight = (n: number, rows: string[]) =>
  fullCsv('acme', n, 'sku,name,category,price,warehouse,quantity,successor,colour', rows);

/** It drops VALVE, GASKET and SEAL. HOSE's row is rejected, which spares its stock. */
export const LAST_NIGHT = acmeNight(5, [pump, newPump, hose.replace(',3,', ',abc,'), wrench]);

export const BOLT_RECORDS = [
  { sku: 'PUMP', name: 'Coolant pump', colour: null, stock: { Lyon: 2 } },
  { sku: 'BELT', name: 'Belt', price: '6', currency: 'EUR', type: 'spare', chain: 'BELT-0 <- BELT' },
  { sku: 'BELT', successor: 'BELT-2', link_from: '2019-06-01', link_until: '2998-12-31', link_quantity: 2 },
  { sku: 'BELT', successor: 'BELT-3', link_from: '2999-01-01', link_two_way: true },
  { sku: 'BELT-3', name: 'Ribbed belt' },
  { sku: 'FUSE', name: 'Fuse', status: 'discontinued', quantity: 1 },
];
export const BOLT = { source: 'bolt', asOf: day(6) };

export const cutNight = (n: number, count: number, price: number) =>
  fullCsv(
    'cut',
    n,
    'sku,price',
    numbered('C', count).map((sku) => `${sku},${price}`),
  );
/** Format 1 let its two rows in, and held the dropping of the other twelve products. */
export const HELD = cutNight(7, 2, 2);

export const slowNight = (n: number | null, count: number, price: number) =>
  fullCsv(
    'slow',
    n,
    'sku,price',
    numbered('S', count).map((sku) => `${sku},${price}`),
  );
/** Undated, and only the first of its two shards has run. It lacks S16. */
export const UNFINISHED = slowNight(null, 6, 2);

export const FEED_NUMBERS = { lastNight: 3, bolt: 5, held: 7, unfinished: 9, brokenOff: 10 };

export async function liveThePast(catalog: Catalog, archiveUrl: string): Promise<void> {
  await send(catalog, acmeNight(1, [pump.replace(',9,', ',7,'), newPump, hose, valve, gasket, seal, wrench]));
  await catalog.importRecords([{ sku: 'SEAL', type: 'ring' }], { source: 'acme', asOf: day(2) });
  await send(catalog, LAST_NIGHT);
  await catalog.importRecords([{ sku: 'VALVE', type: 'spare' }], { source: 'acme', asOf: day(4) });
  await catalog.importRecords(BOLT_RECORDS, BOLT);
  await catalog.archive({ before: day(2) });
  await catalog.archive({ before: day(3), to: archiveUrl });

  await send(catalog, cutNight(1, 14, 1));
  await send(catalog, HELD);
  await send(catalog, slowNight(1, 7, 1));
  await send(catalog, UNFINISHED, { shard: '1/2' });
  const torn = { name: 'torn.csv', lines: ['sku,name', 'TORN,Before the break', 'LOST,"Af'], source: 'torn' };
  await send(catalog, torn).catch((error) => {
    if (error.code !== 'FEED_BROKEN') throw error;
  });
  await catalog.ids.sequence('orders', { block: 10, prefetch: false }).next();
}
