/**
 * Compare-and-swap for a batch, in one transaction: lock the rows that exist, see who lost, and write the rest with
 * a few set-based statements. Every writer locks and then inserts in key order, so none waits in a circle.
 */
import type { Key } from '../../model/keys.ts';
import { sameLinks } from '../../model/links.ts';
import { sameDescription, sameEntries } from '../../model/view.ts';
import { CONTENDED, LOST, untilWon } from '../contention.ts';
import type { Write } from '../store.ts';
import type { Database } from './database.ts';
import type { Session, SqlRow, Syntax } from './dialect.ts';
import {
  LINKS,
  linkRows,
  narrowProductRow,
  PRODUCTS,
  productRow,
  STOCK,
  sameIndexedColumns,
  stockRows,
  type Table,
  unindexedProductRow,
} from './tables.ts';

export function putItems(database: Database, writes: readonly Write[]): Promise<Key[]> {
  // New keys are not looked up again until an insert shows that somebody else was quicker.
  let checked: readonly Write[] = writes.filter(({ previous }) => previous);
  return untilWon(CONTENDED, 'the same products', async () => {
    const attempt = database.transaction(async (session) => {
      const losers = await lockAndCompare(session, database.syntax, checked);
      await writeAll(
        session,
        database.syntax,
        losers.size === 0 ? writes : writes.filter((write) => !losers.has(write)),
      );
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
  table: Table,
  keys: Key[],
): Promise<Map<Key, number>> {
  if (keys.length === 0) return new Map();
  const sql = `SELECT sku_key, revision FROM ${table.name} WHERE ${syntax.isAmong('sku_key')} ORDER BY sku_key ${syntax.forUpdate}`;
  return new Map((await session.query(sql, [keys])).map((row) => [row[0] as Key, Number(row[1])]));
}

/** The rows of some items in a table of their details: those to remove, by SKU, and those to add. */
export interface Replacement {
  stale: Key[];
  rows: SqlRow[];
}

async function writeAll(session: Session, syntax: Syntax, writes: readonly Write[]): Promise<void> {
  const inserted: SqlRow[] = [];
  const updated: SqlRow[] = [];
  const repriced: SqlRow[] = [];
  const restamped: SqlRow[] = [];
  const stock: Replacement = { stale: [], rows: [] };
  const links: Replacement = { stale: [], rows: [] };
  for (const { item, text, previous } of writes) {
    if (!previous) {
      inserted.push(productRow(item, text));
    } else if (sameDescription(previous.view, item.view)) {
      restamped.push(narrowProductRow(item, text));
    } else if (sameIndexedColumns(previous, item)) {
      repriced.push(unindexedProductRow(item, text));
    } else {
      updated.push(productRow(item, text));
    }
    if (previous?.view.isProduct !== item.view.isProduct || !sameEntries(previous.view.stock, item.view.stock)) {
      if (previous?.view.stock.length) stock.stale.push(item.key);
      for (const row of stockRows(item)) stock.rows.push(row);
    }
    if (!previous || !sameLinks(previous.view.links, item.view.links)) {
      if (previous?.view.links.length) links.stale.push(item.key);
      for (const row of linkRows(item)) links.rows.push(row);
    }
  }
  if (inserted.length > 0) await session.insert(PRODUCTS, inserted);
  for (const rows of [updated, repriced, restamped]) if (rows.length > 0) await session.update(PRODUCTS, rows);
  await replaceRows(session, syntax, STOCK, stock);
  await replaceRows(session, syntax, LINKS, links);
}

export async function replaceRows(session: Session, syntax: Syntax, table: Table, change: Replacement): Promise<void> {
  if (change.stale.length > 0) {
    await session.execute(`DELETE FROM ${table.name} WHERE ${syntax.isAmong('sku_key')}`, [change.stale]);
  }
  if (change.rows.length > 0) await session.insert(table, change.rows);
}
