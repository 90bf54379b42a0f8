/**
 * Puts a large feed's rows in the order of their SKUs. Once a catalog outgrows its store's cache, rows in random order
 * each cost a page of every index; in key order they share them. The catalog is the same either way, since a row keeps
 * its position in the feed.
 */
import { keyOf } from '../../model/keys.ts';
import { type Columns, isRejected, type RejectedRow, type Row } from '../../model/row.ts';
import { sortLines } from './external-sort.ts';

export interface PlacedRow {
  row: Row | RejectedRow;
  position: number;
}

export interface PlacedChunk {
  rows: PlacedRow[];
  fraction: number;
}

/** Enough for any safe integer in base 36. */
const POSITION_LENGTH = 11;
const MOST_SHARED = 1000;

/** `keepsOriginals` is for a file of rejects. They would otherwise only double the work. */
export async function* inKeyOrder(
  chunks: AsyncIterable<PlacedChunk>,
  keepsOriginals: boolean,
  onRead: (rows: number, fraction: number) => void,
): AsyncIterable<PlacedChunk> {
  const codec = new RowCodec(keepsOriginals);
  let [total, given] = [0, 0];
  async function* lines(): AsyncIterable<string[]> {
    for await (const { rows, fraction } of chunks) {
      total += rows.length;
      onRead(total, fraction);
      yield rows.map((placed) => codec.encode(placed));
    }
  }
  for await (const sorted of sortLines(lines())) {
    given += sorted.length;
    yield { rows: sorted.map((line) => codec.decode(line)), fraction: given / total };
  }
}

/** A line is a key, NUL, the position, and the row as JSON. Rejected rows have no key, and so stay in order. */
class RowCodec {
  readonly #keepsOriginals: boolean;
  /** What most rows of a file have in common is written as its number here. */
  readonly #shared: (string | Columns)[] = [];
  readonly #numbers = new Map<string | Columns, number>();

  constructor(keepsOriginals: boolean) {
    this.#keepsOriginals = keepsOriginals;
  }

  encode({ row, position }: PlacedRow): string {
    const place = position.toString(36).padStart(POSITION_LENGTH, '0');
    if (isRejected(row)) return `\0${place}${JSON.stringify(row)}`;
    const { file, columns, line, sku, fields, attributes, stock, links, chain, replaces } = row;
    const original = this.#keepsOriginals ? row.original : undefined;
    const parts: unknown[] = [this.#share(file), this.#share(columns), line, sku, fields, attributes, stock, links];
    if (chain || replaces || original) parts.push({ chain, replaces, original });
    return `${keyOf(sku ?? links[0]?.old ?? '')}\0${place}${JSON.stringify(parts)}`;
  }

  decode(text: string): PlacedRow {
    const placeAt = text.indexOf('\0') + 1;
    const position = Number.parseInt(text.slice(placeAt, placeAt + POSITION_LENGTH), 36);
    const parts = JSON.parse(text.slice(placeAt + POSITION_LENGTH));
    if (!Array.isArray(parts)) return { row: parts, position };
    const [file, columns, line, sku, fields, attributes, stock, links, rare] = parts;
    const row = { file: this.#find(file), line, sku, columns: this.#find(columns), fields, attributes, stock, links };
    return { row: (rare ? Object.assign(row, rare) : row) as Row, position };
  }

  #share(value: string | Columns): number | string | Columns {
    if (!this.#numbers.has(value) && this.#shared.length < MOST_SHARED) {
      this.#numbers.set(value, this.#shared.push(value) - 1);
    }
    return this.#numbers.get(value) ?? value;
  }

  #find(part: number | string | Columns): string | Columns | undefined {
    return typeof part === 'number' ? this.#shared[part] : part;
  }
}
