import type { FeedRecord } from '../feed.ts';

const CHUNK_LENGTH = 65_536;

/** A program's records as JSON Lines, so that they are read by the same rules as a file. */
export async function* asJsonLines(records: Iterable<FeedRecord> | AsyncIterable<FeedRecord>): AsyncGenerator<Buffer> {
  let text = '';
  for await (const record of records) {
    text += `${jsonOf(record)}\n`;
    if (text.length < CHUNK_LENGTH) continue;
    yield Buffer.from(text);
    text = '';
  }
  yield Buffer.from(text);
}

function jsonOf(record: FeedRecord): string {
  try {
    return JSON.stringify(record, keepMeaning);
  } catch {
    // A record that contains itself becomes a line that is rejected, and the others keep their numbers.
    return 'null';
  }
}

/** Left alone, JSON would drop these values, refuse them, or turn them into `null`, which erases. */
function keepMeaning(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (typeof value === 'string') return value;
  if (value === undefined) return '';
  if (value === null) return this[key] instanceof Date ? 'Invalid Date' : null;
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) return String(value);
  if (value instanceof Map) return Object.fromEntries(value);
  return value instanceof Set ? [...value] : value;
}
