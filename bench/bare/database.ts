/** The other side of each comparison: the same drivers as Partline's, with nothing in between. */
export type Value = string | number | null;

export interface Batch {
  products: Value[][];
  stock: Value[][];
}

export interface BareDatabase {
  /** The column type that compares text by its bytes, which is the quickest. */
  keyType: string;
  /** Prepares each statement once. Parameters are `?`. */
  query(sql: string, parameters?: Value[]): Promise<Value[][]>;
  /** Inserts in the quickest way that the store has, inside the caller's transaction. */
  load(batches: AsyncIterable<Batch>): Promise<void>;
  /** Raises the counter in one statement, and commits. */
  nextId(): Promise<number>;
  close(): Promise<void>;
}

export async function connect(url: string): Promise<BareDatabase> {
  if (url.startsWith('postgres:')) return (await import('./postgres.ts')).connect(url);
  if (url.startsWith('mysql:')) return (await import('./mysql.ts')).connect(url);
  return (await import('./sqlite.ts')).connect(url);
}

export async function createTables({ query, keyType: key }: BareDatabase): Promise<void> {
  await query(`CREATE TABLE products (
    sku ${key} UNIQUE, name TEXT, category ${key}, type ${key}, price TEXT, successor ${key})`);
  await query(`CREATE TABLE stock (sku ${key}, warehouse ${key}, quantity INTEGER)`);
  for (const column of ['category', 'type', 'successor']) {
    await query(`CREATE INDEX products_${column} ON products (${column})`);
  }
  await query('CREATE INDEX stock_warehouse ON stock (warehouse)');
}
