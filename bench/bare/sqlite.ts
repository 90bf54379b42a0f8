import { DatabaseSync, type StatementSyncInstance } from '@photostructure/sqlite';
import type { BareDatabase, Value } from './database.ts';

export function connect(path: string): BareDatabase {
  const database = new DatabaseSync(path, { returnArrays: true });
  // The settings with which Partline imports.
  database.exec('PRAGMA page_size = 8192; PRAGMA journal_mode = WAL');
  database.exec('PRAGMA synchronous = FULL; PRAGMA cache_size = -32768');
  const statements = new Map<string, StatementSyncInstance>();

  function prepared(sql: string): StatementSyncInstance {
    if (!statements.has(sql)) statements.set(sql, database.prepare(sql));
    return statements.get(sql) as StatementSyncInstance;
  }

  return {
    keyType: 'TEXT',
    query: async (sql, parameters = []) => prepared(sql).all(...parameters) as Value[][],

    async load(batches) {
      const insertProduct = prepared('INSERT INTO products VALUES (?, ?, ?, ?, ?, ?)');
      const insertStock = prepared('INSERT INTO stock VALUES (?, ?, ?)');
      for await (const { products, stock } of batches) {
        for (const row of products) insertProduct.run(...row);
        for (const row of stock) insertStock.run(...row);
      }
    },

    nextId: async () => Number(prepared('UPDATE counter SET id = id + 1 RETURNING id').all()[0][0]),

    async close() {
      // As Partline does when it closes.
      database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      database.close();
    },
  };
}
