import { appendFileSync, writeFileSync } from 'node:fs';
import { describe, eanOf, type Part, skuOf } from './part.ts';
import { chainOf, type Range } from './range.ts';

export interface FeedContent {
  range: Range;
  /** The last column: each part's next one unless given, or its whole chain. */
  links?: 'successor' | 'chain';
  /** All that the range lists unless given. */
  parts?: Part[];
  /** It is imported as all that its source carries. */
  full?: boolean;
  revisionOf?: (part: Part) => number;
  /** The rows say that the parts are discontinued and out of stock. */
  retired?: boolean;
  /** The rows give each part's EAN. */
  eans?: boolean;
  /** Parts that are named otherwise than `describe` has it. */
  names?: ReadonlyMap<Part, string>;
}

export interface Feed extends Required<FeedContent> {
  file: string;
}

export const SOURCE = 'supplier';
const ROWS_A_WRITE = 10_000;

/** Feeds are dated in days from the start of 2025. */
export const dateOf = (day: number): Date => new Date(Date.UTC(2025, 0, 1) + Math.round(day * 86_400_000));

export function writeFeed(file: string, content: FeedContent): Feed {
  const feed: Feed = {
    file,
    links: 'successor',
    parts: content.range.listed,
    full: false,
    revisionOf: () => 0,
    retired: false,
    eans: false,
    names: new Map(),
    ...content,
  };
  writeFileSync(
    file,
    `sku,name,category,type,price,warehouse,quantity,${feed.links}${feed.retired ? ',status' : ''}${feed.eans ? ',ean' : ''}\n`,
  );
  for (let at = 0; at < feed.parts.length; at += ROWS_A_WRITE) {
    const lines = feed.parts.slice(at, at + ROWS_A_WRITE).map((part) => lineOf(feed, part));
    // Flushed, so that the disk is not still writing the feed while a job is timed.
    appendFileSync(file, lines.join(''), { flush: at + ROWS_A_WRITE >= feed.parts.length });
  }
  return feed;
}

function lineOf(feed: Feed, part: Part): string {
  const { sku, name, category, type, price, warehouse, quantity } = describe(part, feed.revisionOf(part));
  const cells = [
    sku,
    `"${feed.names.get(part) ?? name}"`,
    category,
    type,
    price,
    warehouse,
    feed.retired ? 0 : quantity,
    linkCell(feed, part),
  ];
  return `${cells.join(',')}${feed.retired ? ',discontinued' : ''}${feed.eans ? `,${eanOf(part)}` : ''}\n`;
}

function linkCell({ range, links }: Feed, part: Part): string {
  if (links === 'chain') return chainOf(range, part).map(skuOf).join(' <- ');
  const successor = range.successorOf(part);
  return successor === undefined ? '' : skuOf(successor);
}
