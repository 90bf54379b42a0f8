import { createConnection, type ResultSetHeader } from 'mysql2/promise';
import type { BareDatabase, Value } from './database.ts';

export async function connect(url: string): Promise<BareDatabase> {
  const connection = await createConnection({ uri: url, rowsAsArray: true, multipleStatements: true });

  return {
    keyType: 'VARCHAR(100) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin',
    query: async (sql, parameters = []) => (await connection.execute(sql, parameters))[0] as Value[][],

    // The next batch is parsed while the server inserts this one.
    async load(batches) {
      let inFlight: Promise<unknown> | undefined;
      for await (const { products, stock } of batches) {
        const sql = connection.format('INSERT INTO products VALUES ?; INSERT INTO stock VALUES ?', [products, stock]);
        await inFlight;
        inFlight = connection.query(sql);
      }
      await inFlight;
    },

    async nextId() {
      const [{ insertId }] = await connection.execute<ResultSetHeader>(
        'UPDATE counter SET id = LAST_INSERT_ID(id + 1)',
      );
      return insertId;
    },

    close: () => connection.end(),
  };
}
