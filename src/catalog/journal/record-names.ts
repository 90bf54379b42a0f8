/** The names under which the store keeps the journal's records. */
import { createHash } from 'node:crypto';
import { keyOf } from '../../model/keys.ts';
import type { RecordKind } from '../../stores/store.ts';

/** The kind of record that leads from a feed's `identity` or `content` to its number. */
export const FEED_BY_HASH = 'run' satisfies RecordKind;

/** Padded, so that the store lists feeds in the order of their numbers. */
export function feedName(feed: number): string {
  return String(feed).padStart(16, '0');
}

export function sourceName(source: string): string {
  return hashOf(keyOf(source));
}

/** For lists inside the journal's own record, which has little room. */
export function shortSourceName(source: string): string {
  return sourceName(source).slice(0, 16);
}

export function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
