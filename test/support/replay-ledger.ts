import type { DatedFeed } from './dated-feed.ts';
import { ReplayLinks } from './replay-links.ts';
import { byKey, keyOf, type ReadRecord, readRecord } from './replay-record.ts';

export interface Statement {
  feed: DatedFeed;
  key: string;
  /** `sku`, a field's name, `attribute:<name>` or `stock:<warehouse key>`. Without a name, the last two empty all. */
  field: string;
  value: string | number | null;
  warehouse?: string;
}

/** Whether `field` is `wanted`, or stands for its whole family. */
function covers(field: string, wanted: string): boolean {
  return field === wanted || (field.endsWith(':') && wanted.startsWith(field));
}

/** All that feeds have said and not withdrawn, oldest first. It needs no stamps, since feeds come in order of time. */
export class ReplayLedger {
  /** Key to spelling. */
  readonly products = new Map<string, string>();
  readonly links = new ReplayLinks();
  #statements: Statement[] = [];
  /** For each source: the keys it ever listed, and whether it still carries them. */
  readonly #carried = new Map<string, Map<string, boolean>>();
  readonly #sendsFullFeeds = new Set<string>();

  apply(feed: DatedFeed): void {
    const { source, full, records } = feed;
    const rows = records.map(readRecord);
    const sound = rows.filter((row) => !row.rejected);
    if (full) this.#withdraw(source, rows);
    this.#list(source, full, rows);
    for (const row of sound) this.#state(feed, row);
    this.links.apply(feed, sound);
  }

  /** The statement that is shown, of any source or of the one given. */
  newest(key: string, field: string, source?: string): Statement | undefined {
    return this.about(key).findLast((s) => covers(s.field, field) && s.feed.source === (source ?? s.feed.source));
  }

  /** Those that another source's hide are among them. */
  about(key: string): Statement[] {
    return this.#statements.filter((statement) => statement.key === key);
  }

  shown(key: string, family: string): Statement[] {
    return this.about(key).filter(
      (s) => covers(family, s.field) && s.value !== null && s === this.newest(key, s.field),
    );
  }

  isDropped(key: string): boolean {
    const verdicts = [...this.#sendsFullFeeds].map((source) => this.#carried.get(source)?.get(key));
    return verdicts.includes(false) && !verdicts.includes(true);
  }

  droppedBy(key: string): string[] {
    return [...this.#sendsFullFeeds].filter((source) => this.#carried.get(source)?.get(key) === false).sort(byKey);
  }

  #say(said: Statement): void {
    const isOutdated = (s: Statement) =>
      s.key === said.key && covers(said.field, s.field) && s.feed.source === said.feed.source;
    this.#statements = [...this.#statements.filter((s) => !isOutdated(s)), said];
  }

  #withdraw(source: string, rows: ReadRecord[]): void {
    const hasStock = rows.some((row) => row.hasStockColumns);
    this.#statements = this.#statements.filter((statement) => {
      if (statement.feed.source !== source) return true;
      const own = rows.filter((row) => row.sku !== null && keyOf(row.sku) === statement.key);
      if (statement.field.startsWith('stock:')) return !hasStock || own.some((row) => row.rejected);
      return !own.some((row) => !row.rejected && row.columns.some((column) => covers(column, statement.field)));
    });
  }

  #list(source: string, full: boolean, rows: ReadRecord[]): void {
    const carried = this.#carried.get(source) ?? new Map<string, boolean>();
    this.#carried.set(source, carried);
    const listed = rows.filter((row) => row.listsProduct).map((row) => keyOf(row.sku as string));
    if (full && listed.length > 0) {
      this.#sendsFullFeeds.add(source);
      for (const key of carried.keys()) carried.set(key, false);
    }
    for (const key of listed) carried.set(key, true);
  }

  #state(feed: DatedFeed, { sku, emptied, values, stock }: ReadRecord): void {
    if (sku === null) return;
    const key = keyOf(sku);
    this.products.set(key, sku);
    this.#say({ feed, key, field: 'sku', value: sku });
    for (const field of emptied) this.#say({ feed, key, field, value: null });
    for (const [field, value] of values) this.#say({ feed, key, field, value });
    for (const [warehouse, value] of stock) {
      this.#say({ feed, key, field: `stock:${keyOf(warehouse)}`, value, warehouse });
    }
  }
}
