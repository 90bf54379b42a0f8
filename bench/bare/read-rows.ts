import { createReadStream } from 'node:fs';
import { parse } from 'csv-parse';

export type Cells = [
  sku: string,
  name: string,
  category: string,
  type: string,
  price: string,
  warehouse: string,
  quantity: string,
  links: string,
];

const CHUNK_BYTES = 256 * 1024;

/** A few thousand rows at a time, since a promise for each row would slow the floor. */
export async function* readRows(file: string): AsyncIterable<Cells[]> {
  const parser = parse({ from: 2 });
  let rows: Cells[] = [];
  parser.on('data', (cells: Cells) => rows.push(cells));
  for await (const chunk of createReadStream(file, { highWaterMark: CHUNK_BYTES })) {
    await new Promise((resolve) => parser.write(chunk, resolve));
    if (rows.length > 0) yield rows;
    rows = [];
  }
  await new Promise((resolve) => parser.end().once('end', resolve));
  if (rows.length > 0) yield rows;
}
