import type { Catalog, ImportOptions, ImportReport } from '../../src/index.ts';

export type PlainRecord = Record<string, unknown>;

/** A feed as plain data: each record is one line of JSON Lines. */
export interface DatedFeed {
  source: string;
  asOf: string;
  full: boolean;
  /** Of the stock that names none. */
  warehouse?: string;
  /** Goes before every part number. */
  prefix?: string;
  records: PlainRecord[];
}

/** Midnight of the nth day of 2020. */
export function day(n: number): string {
  return new Date(Date.UTC(2020, 0, n)).toISOString();
}

export function delta(n: number, records: PlainRecord[], source = 'acme'): DatedFeed {
  return { source, asOf: day(n), full: false, records };
}

export function full(n: number, records: PlainRecord[], source = 'acme'): DatedFeed {
  return { source, asOf: day(n), full: true, records };
}

export function importFeed(catalog: Catalog, feed: DatedFeed, options: ImportOptions = {}): Promise<ImportReport> {
  const { records, ...dating } = feed;
  return catalog.importRecords(records, { ...dating, ...options });
}

/** One after the other, past the guard: whether it holds a feed depends on the order. */
export async function importFeeds(catalog: Catalog, feeds: readonly DatedFeed[]): Promise<Catalog> {
  for (const feed of feeds) await importFeed(catalog, feed, { force: true });
  return catalog;
}

export function toJsonLines(records: readonly PlainRecord[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}
