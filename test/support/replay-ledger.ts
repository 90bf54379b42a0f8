import type { DatedFeed } from './dated-feed.ts';
import { ReplayLinks } from './replay-links.ts';
import { keyOf, type ReadRecord, readRecord } from './replay-record.ts';

export interface Statement {
  source: string;
  key: string;
  /** A field's name, `attribute:<name>` or `stock:<warehouse key>`. */
  field: string;
  value: string | number | null;
  warehouse?: string;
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

  apply({ source, full, records }: DatedFeed): void {
    const rows = records.map(readRecord);
    const sound = rows.filter((row) => !row.rejected);
    if (full) this.#withdraw(source, rows);
    this.#list(source, full, rows);
    for (const row of sound) this.#state(source, row);
    this.links.apply(source, full, sound);
  }

  /** The statement that is shown, of any source or of the one given. */
  newest(key: string, field: string, source?: string): Statement | undefined {
    return this.#statements.findLast((s) => s.key === key && s.field === field && s.source === (source ?? s.source));
  }

  shown(fieldPrefix: string): Statement[] {
    return this.#statements.filter(
      (s) => s.field.startsWith(fieldPrefix) && s.value !== null && s === this.newest(s.key, s.field),
    );
  }

  isDropped(key: string): boolean {
    const verdicts = [...this.#sendsFullFeeds].map((source) => this.#carried.get(source)?.get(key));
    return verdicts.includes(false) && !verdicts.includes(true);
  }

  #say(said: Statement): void {
    const isOutdated = (s: Statement) => s.key === said.key && s.field === said.field && s.source === said.source;
    this.#statements = [...this.#statements.filter((s) => !isOutdated(s)), said];
  }

  #withdraw(source: string, rows: ReadRecord[]): void {
    const hasStock = rows.some((row) => row.hasStockColumns);
    this.#statements = this.#statements.filter((statement) => {
      if (statement.source !== source) return true;
      const own = rows.filter((row) => row.sku !== null && keyOf(row.sku) === statement.key);
      if (statement.field.startsWith('stock:')) return !hasStock || own.some((row) => row.rejected);
      return !own.some((row) => !row.rejected && row.columns.includes(statement.field));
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

  #state(source: string, { sku, values, stock }: ReadRecord): void {
    if (sku === null) return;
    const key = keyOf(sku);
    this.products.set(key, sku);
    for (const [field, value] of values) this.#say({ source, key, field, value });
    for (const [warehouse, value] of stock) {
      this.#say({ source, key, field: `stock:${keyOf(warehouse)}`, value, warehouse });
    }
  }
}
