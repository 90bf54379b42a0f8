import type { Catalog, FeedSummary, ImportOptions, ImportReport } from '../../../src/index.ts';
import { type DatedFeed, type PlainRecord, toJsonLines } from '../../support/dated-feed.ts';

/** The name's ending gives the format. The records of a CSV file all have the same keys. */
export interface FeedFile extends DatedFeed {
  name: string;
  /** It is imported without its `asOf`, and the history says which time it got. */
  isUndated?: boolean;
}

export function named(feeds: readonly DatedFeed[]): FeedFile[] {
  return feeds.map((feed, index) => ({ ...feed, name: `${index + 1}.jsonl` }));
}

/** Past the guard unless the options say otherwise, since whether it holds a feed depends on the order. */
export function importFile(catalog: Catalog, feed: FeedFile, options: ImportOptions = {}): Promise<ImportReport> {
  const { name, source, full, warehouse, prefix } = feed;
  const asOf = feed.isUndated ? undefined : feed.asOf;
  // Random rows may look like price breaks.
  const counts = ['quantity', 'min_order'].filter((field) => name.endsWith('.csv') && field in (feed.records[0] ?? {}));
  const map = counts.length > 0 ? Object.fromEntries(counts.map((field) => [field, field])) : undefined;
  // They also repeat numbers and typing errors, which must be read as the replay reads them and not as proposed.
  const words = new Set(textOf(feed).match(/abc\d*/g));
  const asTheyAre = [...words].flatMap((word) => ['price', 'quantity'].map((field) => [`${field}:${word}`, word]));
  const answers = { repeats: 'last', value: Object.fromEntries(asTheyAre) } as const;
  const file = fileOf(name, textOf(feed));
  return catalog.import(file, { source, asOf, full, warehouse, prefix, map, force: true, ...answers, ...options });
}

export function fileOf(name: string, text: string) {
  async function* bytes() {
    yield Buffer.from(text);
  }
  return { name, bytes: bytes() };
}

/** The same file read in other ways. Each has a kind or a name of its own, by which the history tells them apart. */
export function otherReadingsOf<Feed extends DatedFeed & { name?: string }>(feed: Feed): Feed[] {
  return [
    { ...feed, full: !feed.full },
    { ...feed, name: `oslo-${feed.name}`, warehouse: 'Oslo' },
    { ...feed, name: `x-${feed.name}`, prefix: 'X-' },
  ];
}

/** Whether a line of the history is an import of this feed. Records that a program passed in have no name. */
export function isImportOf(summary: FeedSummary, feed: DatedFeed & Partial<FeedFile>): boolean {
  const { source, asOf, full, name = 'records', isUndated = false } = feed;
  const isOfFile = summary.source === source && summary.full === full && summary.files[0] === name;
  return isOfFile && (isUndated || summary.asOf === asOf);
}

export function textOf({ name, records }: FeedFile): string {
  return name.endsWith('.csv') ? toCsv(records) : toJsonLines(records);
}

function toCsv(records: readonly PlainRecord[]): string {
  const rows = [Object.keys(records[0] ?? {}), ...records.map(Object.values)];
  return rows.map((cells) => `${cells.map((cell) => (cell === '' ? '' : `"${cell ?? '(none)'}"`))}\n`).join('');
}

/** For the transcript of a seed. */
export function describeFile(feed: FeedFile): string {
  const { name, source, asOf, full, warehouse, isUndated } = feed;
  const flags = [!isUndated && `--as-of ${asOf}`, full && '--full', warehouse && `--warehouse ${warehouse}`];
  return `${name} --source ${source} ${flags.filter(Boolean).join(' ')}\n${textOf(feed)}`;
}
