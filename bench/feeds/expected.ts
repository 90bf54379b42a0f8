/** What a catalog must hold after a feed, worked out from the generator alone. */
import type { ChainAnswers } from 'partline';
import type { Feed } from './feed.ts';
import { type Part, skuOf } from './part.ts';
import { chainOf } from './range.ts';

export function expectedAnswers({ range, links }: Feed, part: Part): ChainAnswers {
  const way = [part];
  for (let next = range.successorOf(part); next !== undefined; next = range.successorOf(next)) {
    way.push(next);
    // In a `successor` column only its own row could say what follows a part.
    if (links === 'successor' && !range.isListed(next)) break;
  }
  const products = way.filter(range.isListed);
  return {
    successors: products.slice(1, 2).map(skuOf),
    current: products.slice(-1).map(skuOf),
    latest: way.slice(-1).map(skuOf),
  };
}

export function expectedLinkCount({ range, links }: Feed): number {
  const named = links === 'chain' ? new Set(range.listed.flatMap((part) => chainOf(range, part))) : range.listed;
  return [...named].filter((part) => range.successorOf(part) !== undefined).length;
}
