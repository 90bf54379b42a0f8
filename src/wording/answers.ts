/** The answer about a part, as both the command line and the page give it. */
import type { Resolution, State } from '../index.ts';
import { describeSeller, formatNumber, joined, listOf } from './values.ts';

/** Words and part numbers. The page makes a link of each number. */
export type Phrase = (string | { sku: string })[];

export interface PickLine {
  verb: 'Take' | 'Order' | 'Short';
  quantity: number;
  sku: string;
  /** Only for `Take`. */
  warehouse?: string;
  noReplacement?: boolean;
  /** Only for `Order`: who offers the part, and at what price. */
  sellers?: string;
}

export const STATE_NAMES: Record<State, string> = {
  active: 'active',
  discontinued: 'discontinued',
  archived: 'archived',
  mentioned: 'not carried',
  unknown: 'unknown',
};

const MOST_LOOPS = 5;

export function plainText(phrase: Phrase): string {
  return phrase.map((word) => (typeof word === 'string' ? word : word.sku)).join('');
}

export function times(quantity: number, sku: string): Phrase {
  return quantity === 1 ? [{ sku }] : [`${formatNumber(quantity)} × `, { sku }];
}

export function partsOf(skus: readonly string[], conjunction: 'and' | 'or'): Phrase {
  return joined(
    skus.map((sku) => ({ sku })),
    conjunction,
  );
}

/** What follows the part's number in the answer's first sentence. `way` is put right after the replacement. */
export function verdictOf(resolution: Resolution, way = ''): Phrase {
  const { sku, state, current, kit, collision } = resolution;
  if (state === 'unknown') return ['is unknown'];
  if (collision) return collisionVerdict(sku, [...new Set(collision.map((offer) => offer.sku))]);
  if (current.length === 0) return [`is ${STATE_NAMES[state]} and has no replacement`];
  if (current.includes(sku)) return ['is current'];
  const others = kit ? current.filter((other) => !kit.some((part) => part.sku === other)) : [];
  const alternatives = others.length > 0 ? ['; alternatives use ', ...partsOf(others, 'and')] : [];
  return ['is replaced by ', ...replacementOf(resolution), way, ...alternatives];
}

function collisionVerdict(sku: string, collided: readonly string[]): Phrase {
  if (collided.includes(sku)) return ['stands for different parts, so there is no answer for it'];
  const verb = collided.length === 1 ? 'stands' : 'each stand';
  return [
    'leads to ',
    ...partsOf(collided, 'and'),
    `, which ${verb} for different parts, so there is no answer for it`,
  ];
}

export function replacementOf({ current, kit }: Resolution): Phrase {
  if (!kit) return partsOf(current, 'or');
  const parts = kit.map((part) => [...times(part.quantity, part.sku), part.noReplacement ? ' (no replacement)' : '']);
  return joined(parts, 'and').flat();
}

export function suggestionOf({ suggestions }: Resolution): Phrase {
  return suggestions.length === 0 ? [] : ['Did you mean ', ...partsOf(suggestions, 'or'), '?'];
}

/** Sentences on the parts of a collision, on links that go further than the active products, and on loops. */
export function remarksOn({ sku, current, latest, loops, collision }: Resolution): Phrase[] {
  const named = new Set([sku, ...current]);
  const ends = latest.filter((end) => !named.has(end));
  const which = ends.length === 1 ? 'is not an active product' : 'are not active products';
  const shown = loops.length > MOST_LOOPS ? loops.slice(0, MOST_LOOPS - 1) : loops;
  return [
    ...(collision ?? []).map(({ sku, source, brand, name }) => [
      `In ${source}, `,
      { sku },
      ` is ${[brand, name].join(' ').trim()}.`,
    ]),
    ...(ends.length > 0 ? [['Links lead on to ', ...partsOf(ends, 'and'), `, which ${which}.`]] : []),
    ...shown.map((loop) => ['Loop: ', ...partsOf(loop, 'and'), ' replace each other.']),
    ...(shown.length < loops.length ? [[`… and ${formatNumber(loops.length - shown.length)} more loops.`]] : []),
  ];
}

export function picksOf({ supply = [], short = [], orderFrom = [], planProblem }: Resolution): PickLine[] {
  const sellersOf = (sku: string): string =>
    listOf(orderFrom.filter((seller) => seller.sku === sku).map(describeSeller), 'or');
  return [
    ...supply.map((line): PickLine => ({ ...line, verb: 'Take' })),
    ...short.map(
      (line): PickLine =>
        line.noReplacement || planProblem
          ? { ...line, verb: 'Short' }
          : { ...line, verb: 'Order', sellers: sellersOf(line.sku) },
    ),
  ];
}
