import { connect } from './bare/database.ts';

/** All that a store holds but its list of feeds, which has a `feed` and a `run` record or two for each. */
const HOLDINGS = [
  'partline_products',
  'partline_stock',
  'partline_links',
  'partline_tags',
  'partline_archive',
  "partline_records WHERE kind NOT IN ('feed', 'run', 'history')",
];
const OLDER_EVENTS = ["partline_records WHERE kind = 'history'"];
const FEED_LIST = ["partline_records WHERE kind IN ('feed', 'run')"];

/** In bytes. */
export interface StoredSize {
  holdings: number;
  feedList: number;
  /** The events in items and in runs. They are not in `holdings`. */
  history: number;
}

/** Counts values as text, since a server's files also hold dead rows and free space. */
export async function storedSize(url: string): Promise<StoredSize> {
  const database = await connect(url);
  async function bytesIn(tables: string[]): Promise<number> {
    let bytes = 0;
    for (const table of tables) {
      for (const row of await database.query(`SELECT * FROM ${table}`))
        for (const value of row) bytes += Buffer.byteLength(typeof value === 'number' ? String(value) : (value ?? ''));
    }
    return bytes;
  }
  try {
    let recent = 0;
    for (const [facts] of await database.query('SELECT facts FROM partline_products')) {
      const history = JSON.parse(String(facts)).at(-1)?.history;
      if (history) recent += Buffer.byteLength(JSON.stringify({ history }));
    }
    const [holdings, history] = [(await bytesIn(HOLDINGS)) - recent, (await bytesIn(OLDER_EVENTS)) + recent];
    return { holdings, feedList: await bytesIn(FEED_LIST), history };
  } finally {
    await database.close();
  }
}
