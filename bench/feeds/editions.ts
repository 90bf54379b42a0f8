/** A source's feeds, numbered from 0 for its first import. After that, the parts take turns to get a new price and quantity. */
import type { Outcome } from '../verify.ts';
import type { FeedContent } from './feed.ts';
import type { Part } from './part.ts';
import { shuffled } from './random.ts';
import type { Range } from './range.ts';

export interface Turnover {
  /** Each part changes once in so many feeds. */
  period: number;
  /** A full feed has every part, in a new order. A delta has those that change. */
  full: boolean;
}

export const NIGHTLY: Turnover = { period: 100, full: true };

/** How often the part has changed by that edition. */
export function revisionIn({ period }: Turnover, edition: number, part: Part): number {
  return Math.floor((edition + (part % period)) / period);
}

export function editionOf(
  range: Range,
  { period, full }: Turnover,
  edition: number,
): { content: FeedContent; outcome: Outcome } {
  if (edition === 0) return { content: { range, full: true }, outcome: { created: range.listed.length } };
  const revisionOf = (part: Part): number => revisionIn({ period, full }, edition, part);
  const changed = range.listed.filter((part) => (edition + part) % period === 0);
  const parts = full ? shuffled(range.listed, edition) : changed;
  return { content: { range, parts, full, revisionOf }, outcome: { updated: changed.length } };
}
