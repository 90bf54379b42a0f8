import { createHash } from 'node:crypto';
import type { Key } from '../../model/keys.ts';

const LONGEST = 100;

/** A category, type or warehouse key, short enough for any index. Only equality counts, so a long one is hashed. */
export function indexKey(key: Key): string {
  // Keys are lower case, so the capital keeps hashes apart from them.
  return key.length <= LONGEST ? key : `H${createHash('sha256').update(key).digest('hex')}`;
}
