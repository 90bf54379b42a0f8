/**
 * Compare-and-swap for a batch, in one transaction: lock the rows that exist, see who lost, and write the rest with
 * a few set-based statements. Every writer locks and then inserts in key order, so none waits in a circle.
 */

import { sameDescription } from '../../model/items/view.ts';
import type { Key } from '../../model/keys.ts';
import { tagChanges } from '../../model/search/tag-changes.ts';
import { CONTENDED, LOST, untilWon } from '../contention.ts';
import { differIn, indexEntriesOf } from '../index-entries.ts';
import type { Write } from '../store.ts';
import type { Database } from './database.ts';
import type { Change, Session, SqlRow, SqlTable, Syntax } from './dialect.ts';
import { ENTRY_TABLES, IN_PRODUCT_ROW, narrowProductRow, PRODUCTS, productRow, unindexedProductRow } from './tables.ts';
import { retagging } from './tags.ts';

export function putItems(database: Database, writes: readonly Write[]): Promise<Key[]> {
  // New keys are not looked up again until an insert shows that somebody else was quicker.
  let checked: readonly Write[] = writes.filter(({ previous }) => previous);
  return untilWon(CONTENDED, 'the same products', async () => {
    const attempt = database.transaction(async (session) => {
      const losers = await lockAndCompare(session, database.syntax, checked);
      await session.apply(changesFor(losers.size === 0 ? writes : writes.filter((write) => !losers.has(write))));
      return [...losers].map(({ item }) => item.key);
    });
    const result = await database.unless('duplicate', LOST, attempt);
    checked = writes;
    return result;
  });
}

async function lockAndCompare(session: Session, syntax: Syntax, writes: readonly Write[]): Promise<Set<Write>> {
  const revisions = await lockRevisions(
    session,
    syntax,
    PRODUCTS,
    writes.map(({ item }) => item.key),
  );
  return new Set(writes.filter(({ item, previous }) => revisions.get(item.key) !== previous?.revision));
}

/** Locks the rows that exist, in key order. */
export async function lockRevisions(
  session: Session,
  syntax: Syntax,
  table: SqlTable,
  keys: Key[],
): Promise<Map<Key, number>> {
  if (keys.length === 0) return new Map();
  const sql = `SELECT sku_key, revision FROM ${table.name} WHERE ${syntax.isAmong('sku_key')} ORDER BY sku_key ${syntax.forUpdate}`;
  return new Map((await session.query(sql, [keys])).map((row) => [row[0] as Key, Number(row[1])]));
}

/** The rows of some items in a table of their entries: those to remove, by SKU, and those to add. */
interface Replacement {
  table: SqlTable;
  stale: Key[];
  rows: SqlRow[];
}

function changesFor(writes: readonly Write[]): Change[] {
  const inserted: SqlRow[] = [];
  const updated: SqlRow[] = [];
  const repriced: SqlRow[] = [];
  const restamped: SqlRow[] = [];
  const replacements = ENTRY_TABLES.map((entryTable) => ({ ...entryTable, stale: [] as Key[], rows: [] as SqlRow[] }));
  for (const { item, text, previous } of writes) {
    const before = previous && indexEntriesOf(previous);
    const after = indexEntriesOf(item);
    if (!before) inserted.push(productRow(item, text, after));
    else if (IN_PRODUCT_ROW.some((kind) => differIn(kind, before, after))) updated.push(productRow(item, text, after));
    else if (sameDescription(previous.view, item.view)) restamped.push(narrowProductRow(item, text));
    else repriced.push(unindexedProductRow(item, text));
    for (const { kind, rowsOf, stale, rows } of replacements) {
      if (before && !differIn(kind, before, after)) continue;
      if (before?.[kind].length) stale.push(item.key);
      for (const row of rowsOf(item.key, after)) rows.push(row);
    }
  }
  const { removed, added } = tagChanges(writes);
  return [
    { kind: 'insert', table: PRODUCTS, rows: inserted },
    ...[updated, repriced, restamped].map((rows): Change => ({ kind: 'update', table: PRODUCTS, rows })),
    ...replacements.flatMap(replacing),
    ...retagging(removed, added),
  ];
}

export function replacing({ table, stale, rows }: Replacement): Change[] {
  return [
    { kind: 'delete', table, rows: stale },
    { kind: 'insert', table, rows },
  ];
}
