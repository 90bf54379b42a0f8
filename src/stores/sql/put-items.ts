/**
 * Compare-and-swap for a batch of items, in one transaction. It locks the rows that exist, leaves out the writes whose
 * item has changed since it was read, and applies the rest with a few set-based statements. Every writer locks, and
 * then inserts, in key order, so that writers do not deadlock.
 */

import { sameDescription } from '../../model/items/view.ts';
import type { Key } from '../../model/keys.ts';
import { tagChanges } from '../../model/search/tag-changes.ts';
import { CONTENDED, LOST, untilWon } from '../contention.ts';
import { differIn, indexEntriesOf } from '../index-entries.ts';
import type { Write } from '../store.ts';
import type { Database } from './database.ts';
import type { Change, Session, SqlRow, SqlTable, Syntax } from './dialect.ts';
import {
  ENTRY_TABLES,
  factsOnlyProductRow,
  IN_PRODUCT_ROW,
  PRODUCTS,
  productRow,
  unindexedProductRow,
} from './tables.ts';
import { changesToTags } from './tags.ts';

export function putItems(database: Database, writes: readonly Write[]): Promise<Key[]> {
  // New items are inserted without a check. Only if that meets a duplicate does the next attempt check them too.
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

/** A change to one index table: the keys of the items whose rows are removed, and the rows that are added. */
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
    if (previous?.view === item.view) {
      restamped.push(factsOnlyProductRow(item, text));
      continue;
    }
    const before = previous && indexEntriesOf(previous);
    const after = indexEntriesOf(item);
    if (!before) inserted.push(productRow(item, text, after));
    else if (IN_PRODUCT_ROW.some((kind) => differIn(kind, before, after))) updated.push(productRow(item, text, after));
    else if (sameDescription(previous.view, item.view)) restamped.push(factsOnlyProductRow(item, text));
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
    ...replacements.flatMap(changesToReplace),
    ...changesToTags(removed, added),
  ];
}

export function changesToReplace({ table, stale, rows }: Replacement): Change[] {
  return [
    { kind: 'delete', table, rows: stale },
    { kind: 'insert', table, rows },
  ];
}
