import { pipeline } from 'node:stream/promises';
import pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import type { BareDatabase, Value } from './database.ts';

/** The generated cells hold no tab, line break or backslash, so none needs escaping. */
const copyText = (rows: Value[][]): string => rows.map((row) => `${row.join('\t')}\n`).join('');

export async function connect(url: string): Promise<BareDatabase> {
  const client = new pg.Client(url);
  await client.connect();
  const statements = new Map<string, { name: string; text: string }>();

  async function query(sql: string, values: Value[] = []): Promise<Value[][]> {
    let statement = statements.get(sql);
    if (!statement) {
      let place = 0;
      statement = { name: `s${statements.size}`, text: sql.replaceAll('?', () => `$${++place}`) };
      statements.set(sql, statement);
    }
    return (await client.query({ name: statement.name, text: statement.text, values, rowMode: 'array' })).rows;
  }

  const copyInto = (table: string) => client.query(copyFrom(`COPY ${table} FROM STDIN (NULL '')`));

  return {
    keyType: 'TEXT COLLATE "C"',
    query,

    // A connection runs one COPY at a time, so the stock waits in memory.
    async load(batches) {
      const stock: string[] = [];
      async function* products(): AsyncIterable<string> {
        for await (const batch of batches) {
          yield copyText(batch.products);
          stock.push(copyText(batch.stock));
        }
      }
      await pipeline(products(), copyInto('products'));
      await pipeline(stock, copyInto('stock'));
    },

    nextId: async () => Number((await query('UPDATE counter SET id = id + 1 RETURNING id'))[0]?.[0]),
    close: () => client.end(),
  };
}
