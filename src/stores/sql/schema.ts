import { knownFormat } from '../format.ts';
import { FORMAT_VERSION } from '../store.ts';
import type { Database } from './database.ts';
import type { Session, SqlTable, SqlValue, Syntax } from './dialect.ts';
import { COLLISION, hasAllOf } from './source-lists.ts';
import { FORMAT, indexName, LINKS, PRODUCTS, TABLES, TAGS } from './tables.ts';

const VIEW = 'partline_successors';
const READ_VERSION = `SELECT MAX(version) FROM ${FORMAT.name}`;

export async function readFormat(database: Database): Promise<number | null> {
  if (!(await database.retrying(() => database.dialect.hasDatabase()))) return null;
  const version = (await database.unless('missing-table', [], database.query(READ_VERSION)))[0]?.[0] ?? null;
  database.hasOlderFormat = version !== null && Number(version) < FORMAT_VERSION;
  return version === null ? null : knownFormat(Number(version), database.dialect.location);
}

/**
 * Adds the tables and columns that are missing, which an audit then fills, and renews the view. Format 1's
 * `settled_up_to` and `loose_key` stay, unused, so every insert must name its columns.
 */
export async function upgradeFormat(database: Database): Promise<void> {
  const format = await readFormat(database);
  if (format === null || format === FORMAT_VERSION) return;
  const { syntax } = database;
  await database.retrying(() =>
    database.dialect.migration(async (session) => {
      if (Number((await session.query(READ_VERSION))[0]?.[0]) >= FORMAT_VERSION) return;
      for (const table of TABLES) {
        const present = (await session.query(syntax.columnsOfTable, [table.name])).map(([name]) => name ?? null);
        const steps =
          present.length === 0 ? await addTable(table, session, syntax) : addColumns(table, present, syntax);
        for (const sql of steps) await session.execute(sql);
      }
      for (const sql of syntax.replaceView(VIEW, successorsQuery(syntax))) await session.execute(sql);
      // Most of format 2's tags are now in the search index. An audit would take far longer to remove them one by one.
      await session.execute(`DELETE FROM ${TAGS.name} WHERE tag >= ? OR tag < ?`, ['w', '$']);
      // The version is raised last, since on MySQL each of the statements above commits by itself.
      await session.execute(`UPDATE ${FORMAT.name} SET version = ?`, [FORMAT_VERSION]);
    }),
  );
  database.hasOlderFormat = false;
}

/** The statements that create a table, and give users the same rights on it as they have on the products. */
async function addTable(table: SqlTable, session: Session, syntax: Syntax): Promise<string[]> {
  const grants = syntax.grantsLike ? await session.query(syntax.grantsLike, [table.name, PRODUCTS.name]) : [];
  return [...createTable(table, syntax), ...grants.map(([sql]) => sql as string)];
}

function addColumns({ name, columns }: SqlTable, present: readonly SqlValue[], { types }: Syntax): string[] {
  return Object.entries(columns)
    .filter(([column]) => !present.includes(column))
    .map(([column, type]) => `ALTER TABLE ${name} ADD COLUMN ${column} ${types[type]}`);
}

export async function createSchema(database: Database): Promise<void> {
  if ((await readFormat(database)) !== null) return;
  await database.retrying(() =>
    database.dialect.migration(async (session) => {
      await session.execute(createTable(FORMAT, database.syntax).join());
      if ((await session.query(READ_VERSION))[0]?.[0] !== null) return;
      for (const sql of TABLES.flatMap((table) => createTable(table, database.syntax))) await session.execute(sql);
      // On MySQL, replacing a view takes the right to drop it, which creating a catalog does not need.
      const hasView = (await session.query(database.syntax.columnsOfTable, [VIEW])).length > 0;
      if (!hasView) await session.execute(`CREATE VIEW ${VIEW} AS ${successorsQuery(database.syntax)}`);
      // The version is written last. On MySQL each DDL statement commits by itself, so a process that dies before this
      // leaves a store without a version, and the next one repeats the steps above.
      await session.apply([{ kind: 'insert', table: FORMAT, rows: [[FORMAT_VERSION]] }]);
    }),
  );
}

function createTable(table: SqlTable, syntax: Syntax): string[] {
  const parts = Object.entries(table.columns).map(([name, type]) => `${name} ${syntax.types[type]}`);
  parts.push(`PRIMARY KEY (${table.primaryKey})`);
  const indexes: string[] = [];
  for (const [suffix, { columns, where }] of Object.entries(table.indexes)) {
    const name = indexName(table, suffix);
    if (!syntax.hasPartialIndexes) parts.push(`INDEX ${name} (${columns})`);
    else
      indexes.push(`CREATE INDEX IF NOT EXISTS ${name} ON ${table.name} (${columns})${where ? ` WHERE ${where}` : ''}`);
  }
  return [`CREATE TABLE IF NOT EXISTS ${table.name} (${parts.join(', ')}) ${syntax.tableOptions(table)}`, ...indexes];
}

/**
 * The view for users' own queries. From each product it follows today's links, past SKUs that are not products, to the
 * first product on each path. A collision is in no row, and a link that means another part by its successor's number
 * is not followed.
 */
function successorsQuery({ today, hasLateralJoins }: Syntax): string {
  const counts = `l.valid_from <= ${today} AND (l.valid_until IS NULL OR l.valid_until >= ${today})
    AND NOT EXISTS (SELECT 1 FROM ${PRODUCTS.name} t
      WHERE t.sku_key = l.successor_key AND ${hasAllOf('t.set_aside', 'l.stated_by')})`;
  const walk = (start: string): string => `WITH RECURSIVE walk(origin, reached) AS (
    SELECT l.sku_key, l.successor_key FROM ${LINKS.name} l ${start} AND ${counts}
    UNION
    SELECT walk.origin, l.successor_key FROM walk
    JOIN ${PRODUCTS.name} gap ON gap.sku_key = walk.reached AND gap.id IS NULL
    JOIN ${LINKS.name} l ON l.sku_key = walk.reached AND ${counts})`;
  const select = (from: string): string => `
    SELECT p.sku_key, p.id, p.sku, s.sku_key AS successor_key, s.id AS successor_id, s.sku AS successor
    FROM ${from} JOIN ${PRODUCTS.name} s ON s.sku_key = walk.reached
    WHERE p.id IS NOT NULL AND s.id IS NOT NULL AND s.sku_key <> p.sku_key
    AND COALESCE(p.set_aside, '') <> '${COLLISION}' AND COALESCE(s.set_aside, '') <> '${COLLISION}'`;

  // With a lateral join, the database follows links from only the products that a query selects. Without one, it
  // follows them from all products first.
  return hasLateralJoins
    ? select(
        `${PRODUCTS.name} p CROSS JOIN LATERAL (${walk('WHERE l.sku_key = p.sku_key')} SELECT reached FROM walk) walk`,
      )
    : walk(`JOIN ${PRODUCTS.name} o ON o.sku_key = l.sku_key AND o.id IS NOT NULL`) +
        select(`walk JOIN ${PRODUCTS.name} p ON p.sku_key = walk.origin`);
}
