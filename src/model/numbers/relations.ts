/** How products are related without a link. No plan acts on any of it, so a doubtful relation costs only a look. */
import { textIn } from '../items/facts.ts';
import type { Item } from '../items/item.ts';
import { type Key, keyOf, looseKeyOf, unpunctuated } from '../keys.ts';
import type { RelatedPart } from '../schemas/index.ts';
import { numbersIn, numbersOf } from './numbers.ts';

export type Relation = Pick<RelatedPart, 'by' | 'number'>;

/** The other number of the product that is this one, in any punctuation. */
export function ownNumber({ view }: Item, number: string): Relation | null {
  const isMeant = (own: string): boolean => isLooselyEqual(own, number);
  if (view.bare !== null && isMeant(view.bare)) return { by: 'bare', number: view.bare };
  const own = numbersOf(view).find((one) => isMeant(one.number));
  return own ? { by: own.kind, number: own.number } : null;
}

/** Why the other product may do instead of this one, if it may. */
export function equivalence(item: Item, other: Item): Relation | null {
  if (item.key === other.key || !item.view.isProduct || !other.view.isProduct) return null;
  for (const by of ['ean', 'oe'] as const) {
    const theirs = new Set(numbersIn(other.view[by]).map(looseOf));
    const number = numbersIn(item.view[by]).find((ours) => theirs.has(looseOf(ours)));
    if (number !== undefined) return { by, number };
  }
  const number = alternativeNaming(item, other) ?? alternativeNaming(other, item);
  if (number !== undefined) return { by: 'alternative', number };
  return areTwins(item, other) ? { by: 'punctuation', number: other.view.sku as string } : null;
}

/** Their numbers differ only in punctuation. A source that has both knows them for two parts. */
export function areTwins(a: Item, b: Item): boolean {
  if (a.key === b.key || unpunctuated(a.key) !== unpunctuated(b.key)) return false;
  const [ours, theirs] = [sourcesOf(a), sourcesOf(b)];
  return ours.length > 0 && theirs.length > 0 && !ours.some((source) => theirs.includes(source));
}

/** Those that have had a row for it. */
export function sourcesOf({ facts }: Item): Key[] {
  return facts.contributions
    .flatMap((contribution) => (textIn(contribution, 'sku') === null ? [] : contribution.source))
    .sort();
}

/** A supplier names its alternatives without the prefix that the import gives its numbers. */
function alternativeNaming({ key, view }: Item, other: Item): string | undefined {
  const prefix = view.bare === null ? '' : key.slice(0, -keyOf(view.bare).length);
  const isOther = (number: string): boolean => unpunctuated(keyOf(number)) === unpunctuated(other.key);
  return numbersIn(view.alternative).find((number) => isOther(number) || isOther(prefix + number));
}

function isLooselyEqual(a: string, b: string): boolean {
  return looseOf(a) === looseOf(b);
}

function looseOf(number: string): Key {
  return looseKeyOf(keyOf(number));
}
