/** Tags are the one table that is not ordered by SKU, so it has its own statements and its own audit. */
import { PartlineError } from '../../model/errors.ts';
import { compareKeys, type Key } from '../../model/keys.ts';
import { keyIn, type Tag, type TagRange, tagsOf } from '../../model/search/tags.ts';
import type { Finding } from '../store.ts';
import type { Database } from './database.ts';
import type { Change, Session, SqlRow, Syntax } from './dialect.ts';
import { SCAN_PAGE, SELECT_ITEMS } from './read-items.ts';
import { itemOf, TAGS } from './tables.ts';

const RANGES_AT_ONCE = 16;

type Reader = Pick<Session, 'query'>;

export async function findTags(database: Database, ranges: readonly TagRange[], limit?: number): Promise<Tag[][]> {
  const found = ranges.map((): Tag[] => []);
  for (let start = 0; start < ranges.length; start += RANGES_AT_ONCE) {
    const some = ranges.slice(start, start + RANGES_AT_ONCE);
    const bounds: string[] = [];
    for (const { from, before } of some) bounds.push(from, before);
    const rows = await database.query(queryFor(some.length, limit), bounds);
    for (const [at, tag] of rows) found[start + Number(at)]?.push(tag as Tag);
  }
  return found.map((tags) => tags.sort(compareKeys));
}

/** The last query's text is kept, because lookups repeat it, and building it took as long as SQLite took to answer. */
let lastQuery = { ranges: 0, limit: 0 as number | undefined, sql: '' };

function queryFor(ranges: number, limit: number | undefined): string {
  if (lastQuery.ranges === ranges && lastQuery.limit === limit) return lastQuery.sql;
  const first = limit === undefined ? '' : `ORDER BY tag LIMIT ${limit}`;
  const range = `SELECT tag FROM ${TAGS.name} WHERE tag >= ? AND tag < ? ${first}`;
  const sql = Array.from({ length: ranges }, (_, at) => `SELECT ${at}, tag FROM (${range}) r${at}`).join(' UNION ALL ');
  lastQuery = { ranges, limit, sql };
  return sql;
}

/**
 * The caller holds the items' locks, and each tag belongs to one item, so these changes never conflict with another's.
 */
export function changesToTags(removed: readonly Tag[], added: readonly Tag[]): Change[] {
  return [
    { kind: 'delete', table: TAGS, rows: removed },
    { kind: 'add', table: TAGS, rows: added },
  ];
}

/**
 * Checks that every tag which an item should have is stored. The table of tags is scanned for extra ones only if it
 * then holds more rows than were found.
 */
export async function* auditTags(
  database: Database,
  repair: boolean,
  onRead: (items: number) => void,
): AsyncIterable<Finding[]> {
  const { syntax } = database;
  const nextItems = `${SELECT_ITEMS} WHERE p.sku_key > ? ORDER BY p.sku_key LIMIT ${SCAN_PAGE}`;
  let [present, read] = [0, 0];
  for await (const rows of pagesOf(database, nextItems)) {
    read += rows.length;
    onRead(read);
    const expected = rows.flatMap((row) => tagsIn(row) ?? []);
    const stored = await storedAmong(database, syntax, expected);
    const missing = expected.filter((tag) => !stored.has(tag));
    present += repair ? expected.length : stored.size;
    yield await confirm(database, missing, repair);
  }
  if (Number((await database.query(`SELECT COUNT(*) FROM ${TAGS.name}`))[0]?.[0]) === present) return;

  for await (const rows of pagesOf(database, `SELECT tag FROM ${TAGS.name} WHERE tag > ? ORDER BY tag LIMIT 1000`)) {
    const stored = rows.map(([tag]) => tag as Tag);
    const isExpected = await expectationOf(database, syntax, stored, '');
    const extra = stored.filter((tag) => isExpected(tag) === false);
    yield await confirm(database, extra, repair);
  }
}

async function* pagesOf(database: Database, sql: string): AsyncIterable<SqlRow[]> {
  for (let rows = await database.query(sql, ['']); rows.length > 0; ) {
    yield rows;
    rows = await database.query(sql, [rows.at(-1)?.[0] as string]);
  }
}

/** A write between two reads looks like damage, so suspects are compared again under their items' locks. */
async function confirm(database: Database, suspects: readonly Tag[], repair: boolean): Promise<Finding[]> {
  if (suspects.length === 0) return [];
  const { syntax } = database;
  return database.transaction(async (session) => {
    const isExpected = await expectationOf(session, syntax, suspects, `ORDER BY p.sku_key ${syntax.forUpdate}`);
    const stored = await storedAmong(session, syntax, suspects);
    const extra = suspects.filter((tag) => stored.has(tag) && isExpected(tag) === false);
    const missing = suspects.filter((tag) => !stored.has(tag) && isExpected(tag));
    if (repair) await session.apply(changesToTags(extra, missing));
    const message = `${TAGS.name} differs from what the feeds said`;
    return Array.from(new Set([...extra, ...missing].map(keyIn)), (key) => ({ key, message, repaired: repair }));
  });
}

/**
 * Returns a test of whether a tag's item should have that tag. The test gives `undefined` where the item cannot be
 * read, which the audit of items reports.
 */
async function expectationOf(
  reader: Reader,
  { isAmong }: Syntax,
  tags: readonly Tag[],
  ending: string,
): Promise<(tag: Tag) => boolean | undefined> {
  const keys = [...new Set(tags.map(keyIn))];
  const rows = await reader.query(`${SELECT_ITEMS} WHERE ${isAmong('p.sku_key')} ${ending}`, [keys]);
  const byKey = new Map(rows.map((row) => [row[0] as Key, tagsIn(row)]));
  return (tag) => byKey.has(keyIn(tag)) && byKey.get(keyIn(tag))?.includes(tag);
}

async function storedAmong(reader: Reader, { isAmong }: Syntax, tags: readonly Tag[]): Promise<Set<Tag>> {
  if (tags.length === 0) return new Set();
  const rows = await reader.query(`SELECT tag FROM ${TAGS.name} WHERE ${isAmong('tag')}`, [tags]);
  return new Set(rows.map(([tag]) => tag as Tag));
}

function tagsIn(row: SqlRow): Tag[] | undefined {
  try {
    return tagsOf(itemOf(row));
  } catch (error) {
    if (error instanceof PartlineError) return undefined;
    throw error;
  }
}
