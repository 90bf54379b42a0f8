import { invalidOption } from '../../model/errors.ts';
import { bucketOf, type Key } from '../../model/keys.ts';

const MOST_SHARDS = 128;

/** One of `count` processes that each write their share of a feed's SKUs. `index` starts at 0. */
export interface Shard {
  index: number;
  count: number;
}

export const WHOLE: Shard = { index: 0, count: 1 };

export function parseShard(text = '1/1'): Shard {
  const [number = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (number >= 1 && number <= count && count <= MOST_SHARDS) return { index: number - 1, count };
  throw invalidOption('shard', `A shard is i/n, with i from 1 to n and n up to ${MOST_SHARDS}, not "${text}".`);
}

export function nameOf({ index, count }: Shard): string {
  return `${index + 1}/${count}`;
}

export function shareOf(key: Key, count: number): number {
  return count === 1 ? 0 : bucketOf(key, count);
}

export function owns({ index, count }: Shard, key: Key): boolean {
  return shareOf(key, count) === index;
}

/** The first importer of a feed fixes the number of its shares. A later one that was given another number does them all. */
export function sharesFor(shard: Shard, count: number): Shard[] {
  return shard.count === count ? [shard] : Array.from({ length: count }, (_, index) => ({ index, count }));
}
