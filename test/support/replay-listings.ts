import type { DatedFeed } from './dated-feed.ts';
import { byKey, keyOf, type ReadRecord, warehouseOf } from './replay-record.ts';

interface List {
  source: string;
  keys: Set<string>;
  isReport: boolean;
  warehouse: string | null;
  /** It counts as a full feed, and so drops what it lacks. */
  drops: boolean;
}

/** Which sources have listed a product, and which of them have dropped it. */
export class ReplayListings {
  /** Oldest first. */
  readonly #lists: List[] = [];

  apply(feed: DatedFeed, rows: ReadRecord[]): void {
    const keys = new Set(rows.filter((row) => row.listsProduct).map((row) => keyOf(row.sku as string)));
    const has = (column: string) => rows.some((row) => row.columns.includes(column));
    const isReport = rows.some((row) => row.hasStockColumns) && !['price', 'status', 'successors'].some(has);
    const warehouse = warehouseOf(feed, rows);
    const drops = feed.full && keys.size > 0 && !(isReport && warehouse !== null);
    this.#lists.push({ source: feed.source, keys, isReport, warehouse, drops });
  }

  sources(): string[] {
    return [...new Set(this.#lists.map(({ source }) => source))].sort(byKey);
  }

  /** Whether the source still lists it, and has done so in more than a stock report. */
  isOnList(source: string, key: string): boolean {
    const hasListed = this.#lists.some((list) => list.source === source && list.keys.has(key) && !list.isReport);
    return hasListed && !this.hasDropped(source, key);
  }

  hasListed(source: string, key: string): boolean {
    return this.#lists.some((list) => list.source === source && list.keys.has(key));
  }

  hasDropped(source: string, key: string): boolean {
    const own = this.#lists.filter((list) => list.source === source);
    const withoutReports = own.filter(({ isReport }) => !isReport);
    return haveAllEnded(own, key) || haveAllEnded(withoutReports, key);
  }

  droppedBy(key: string): string[] {
    return this.sources().filter((one) => this.hasDropped(one, key));
  }

  isDelisted(key: string, isHeard: (source: string) => boolean): boolean {
    const all = this.#lists.filter(({ source, keys }) => keys.has(key) && isHeard(source));
    const counting = all.every(({ isReport }) => isReport) ? all : all.filter(({ isReport }) => !isReport);
    const sendsFullFeeds = (source: string) => this.#lists.some((list) => list.source === source && list.drops);
    const sources = counting.map(({ source }) => source).filter(sendsFullFeeds);
    return sources.length > 0 && sources.every((source) => this.hasDropped(source, key));
  }
}

/** Whether these feeds of one source have listed the key, and ended each of those listings. */
function haveAllEnded(lists: List[], key: string): boolean {
  let standing: List[] | null = null;
  for (const list of lists) {
    if (list.drops) standing &&= standing.filter((earlier) => isOfAnotherWarehouse(earlier, list));
    if (list.keys.has(key)) standing = [...(standing ?? []), list];
  }
  return standing?.length === 0;
}

function isOfAnotherWarehouse(earlier: List, { warehouse }: List): boolean {
  return warehouse !== null && earlier.warehouse !== null && earlier.warehouse !== warehouse && !earlier.isReport;
}
