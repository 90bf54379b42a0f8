import { PartlineError } from '../../model/errors.ts';
import { bucketOf, keyOf } from '../../model/keys.ts';
import type { RejectedRow, Row } from '../../model/row.ts';

const MOST_SHARDS = 128;

/** One of `count` processes that each read the whole feed and write their share of its rows. `index` starts at 1. */
export interface Shard {
  index: number;
  count: number;
}

export function parseShard(text = '1/1'): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new PartlineError(
    'INVALID_OPTION',
    `A shard is i/n, with i from 1 to n and n up to ${MOST_SHARDS}, not "${text}".`,
  );
}

export function nameOf({ index, count }: Shard): string {
  return `${index}/${count}`;
}

/** All rows of one SKU go to one shard, so shards rarely race, and each sees its rows' contradictions. */
export function owns({ index, count }: Shard, row: Row | RejectedRow, position: number): boolean {
  if (count === 1) return true;
  const sku = row.sku ?? ('links' in row ? row.links[0]?.old : undefined);
  return (sku === undefined ? position % count : bucketOf(keyOf(sku), count)) === index - 1;
}

export function siblingsOf({ count }: Shard): Shard[] {
  return Array.from({ length: count }, (_, at) => ({ index: at + 1, count }));
}
