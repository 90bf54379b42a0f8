/** What Partline is compared with on the SQL stores. */
import assert from 'node:assert/strict';
import { type BareDatabase, type Batch, connect, createTables } from '../bare/database.ts';
import { type Cells, readRows } from '../bare/read-rows.ts';
import { job } from '../job.ts';

interface Load {
  url: string;
  file: string;
}

/** The floor: a feed with a `successor` column, in one transaction and with no chain logic. */
export const loadFloor = job(import.meta.url, 'floor', async ({ url, file }: Load, timed) => {
  const database = await connect(url);
  await timed(async () => {
    await createTables(database);
    await database.query('BEGIN');
    await database.load(batchesOf(file));
    await database.query('COMMIT');
    await database.close();
  });
});

async function* batchesOf(file: string): AsyncIterable<Batch> {
  for await (const rows of readRows(file)) {
    yield {
      products: rows.map((cells) => [cells[0], cells[1], cells[2], cells[3], cells[4], cells[7] || null]),
      stock: rows.map((cells) => [cells[0], cells[5], Number(cells[6])]),
    };
  }
}

/** The usual importer, for a feed with a `chain` column: it splices each row in, in a transaction of its own. */
export const loadRowAtATime = job(import.meta.url, 'row at a time', async ({ url, file }: Load, timed) => {
  const database = await connect(url);
  await createTables(database);
  await timed(async () => {
    for await (const rows of readRows(file)) for (const cells of rows) await splice(database, cells);
  });
  await database.close();
});

async function splice({ query }: BareDatabase, cells: Cells): Promise<void> {
  const [sku, name, category, type, price, warehouse, quantity, links] = cells;
  const chain = links.split(' <- ');
  await query('BEGIN');
  const stored = (await query(`SELECT sku FROM products WHERE sku IN (${chain.map(() => '?')})`, chain)).flat();
  const members = chain.filter((member) => member === sku || stored.includes(member));
  const [before, after] = [members[members.indexOf(sku) - 1], members[members.indexOf(sku) + 1]];
  await query('INSERT INTO products VALUES (?, ?, ?, ?, ?, ?)', [sku, name, category, type, price, after ?? null]);
  await query('INSERT INTO stock VALUES (?, ?, ?)', [sku, warehouse, Number(quantity)]);
  if (before) await query('UPDATE products SET successor = ? WHERE sku = ?', [sku, before]);
  await query('COMMIT');
}

interface PointReads {
  url: string;
  warmUp: string[];
  skus: string[];
}

/** Reads the floor's products, and gives their names. */
export const readPoints = job(import.meta.url, 'point reads', async ({ url, warmUp, skus }: PointReads, timed) => {
  const database = await connect(url);
  async function read(asked: string[]): Promise<unknown[]> {
    const names: unknown[] = [];
    for (const sku of asked) names.push((await database.query('SELECT * FROM products WHERE sku = ?', [sku]))[0]?.[1]);
    return names;
  }
  await read(warmUp);
  const names = await timed(() => read(skus));
  await database.close();
  return names;
});

export const countInDatabase = job(
  import.meta.url,
  'counter',
  async ({ url, count }: { url: string; count: number }, timed) => {
    const database = await connect(url);
    await database.query('CREATE TABLE counter (id INTEGER)');
    await database.query('INSERT INTO counter VALUES (0)');
    async function draw(): Promise<number> {
      for (let drawn = 1; drawn < count; drawn++) await database.nextId();
      return database.nextId();
    }
    const warmUp = await draw();
    assert.equal((await timed(draw)) - warmUp, count);
    await database.close();
  },
);
