import type { Catalog, FeedSummary, ImportReport } from '../../../src/index.ts';
import { type DatedFeed, type PlainRecord, toJsonLines } from '../../support/dated-feed.ts';

/** The name's ending gives the format. The records of a CSV file all have the same keys. */
export interface FeedFile extends DatedFeed {
  name: string;
}

export function named(feeds: readonly DatedFeed[]): FeedFile[] {
  return feeds.map((feed, index) => ({ ...feed, name: `${index + 1}.jsonl` }));
}

/** Past the guard: whether it holds a feed depends on the order. */
export function importFile(catalog: Catalog, feed: FeedFile, shard?: string): Promise<ImportReport> {
  const { name, source, asOf, full, warehouse } = feed;
  async function* bytes() {
    yield Buffer.from(textOf(feed));
  }
  // Random rows may look like price breaks.
  const map = name.endsWith('.csv') && 'quantity' in (feed.records[0] ?? {}) ? { quantity: 'quantity' } : undefined;
  // They also repeat numbers and typing errors, which must be read as the replay reads them and not as proposed.
  const answers = { repeats: 'last', value: { 'price:abc': 'abc', 'quantity:abc': 'abc' } } as const;
  const options = { source, asOf, full, warehouse, shard, map, force: true, ...answers };
  return catalog.import([{ name, bytes: bytes() }], options);
}

/** Whether a line of the history is an import of this feed. Records that a program passed in have no name. */
export function isImportOf(summary: FeedSummary, feed: DatedFeed & { name?: string }): boolean {
  const { source, asOf, full, name = 'records' } = feed;
  return summary.source === source && summary.asOf === asOf && summary.full === full && summary.files[0] === name;
}

export function textOf({ name, records }: FeedFile): string {
  return name.endsWith('.csv') ? toCsv(records) : toJsonLines(records);
}

function toCsv(records: readonly PlainRecord[]): string {
  const rows = [Object.keys(records[0] ?? {}), ...records.map(Object.values)];
  return rows.map((cells) => `${cells.map((cell) => (cell === '' ? '' : `"${cell ?? '(none)'}"`))}\n`).join('');
}
