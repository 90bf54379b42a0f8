/** The answer about a part, as both the command line and the page give it. */
import type { Details, Provenance, Replacement, ReplacingPart, Resolution, State } from '../model/schemas/index.ts';
import { countOf, formatNumber, formatPrice, joined } from './values.ts';

/** Words and part numbers. The page makes a link of each number. */
export type Phrase = (string | { sku: string })[];

export interface PickLine {
  verb: 'Take' | 'Order' | 'Short';
  quantity: number;
  sku: string;
  /** Only for `Take`. */
  warehouse?: string;
  noReplacement?: boolean;
  /** Only for `Order`: who offers the part, the cheapest first. */
  sellers?: Resolution['orderFrom'];
}

export const STATE_NAMES: Record<State, string> = {
  active: 'active',
  discontinued: 'discontinued',
  archived: 'archived',
  mentioned: 'known only from links',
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
  const { sku, state, current, replacement, collision, candidates, cut } = resolution;
  if (state === 'unknown')
    return [
      candidates.length === 0 ? 'is unknown' : `leads to ${cut ? 'over ' : ''}${countOf(candidates.length, 'part')}`,
    ];
  if (collision) return collisionVerdict(sku, [...new Set(collision.map((offer) => offer.sku))]);
  if (!replacement) return [current.includes(sku) ? 'is current' : `is ${STATE_NAMES[state]} and has no replacement`];
  return ['is replaced by ', ...phraseOf(replacement), way, current.includes(sku) ? ', but can still be ordered' : ''];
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

/** "B, or 2 × D and E"; "(B or C) and D". */
function phraseOf(replacement: Replacement): Phrase {
  if ('sku' in replacement) {
    const { sku, quantity, state, orderable, replacedInTurn } = replacement;
    const remark = replacedInTurn || state === 'active' ? 'replaced in turn' : STATE_NAMES[state];
    return [...times(quantity, sku), orderable ? '' : ` (${remark})`];
  }
  if ('and' in replacement) {
    const parts = replacement.and.map((one) => ('or' in one ? ['(', ...phraseOf(one), ')'] : phraseOf(one)));
    return joined(parts, 'and').flat();
  }
  const alternatives = joined(replacement.or.map(phraseOf), 'or');
  const hasKit = replacement.or.some((one) => 'and' in one);
  return alternatives.flatMap((words) => (hasKit && (words === ', ' || words === ' or ') ? ', or ' : words));
}

/** Each part that a replacement names, once. */
export function partsIn(replacement: Replacement | null): ReplacingPart[] {
  if (!replacement) return [];
  if ('sku' in replacement) return [replacement];
  const parts = ('and' in replacement ? replacement.and : replacement.or).flatMap(partsIn);
  return [...new Map(parts.map((part) => [part.sku, part])).values()];
}

/** Said only where the stock of the parts does not simply add up to that of the number asked for. */
export function unitsRemarkOn({ sku, available, availableUnits }: Resolution): Phrase {
  const pieces = available.reduce((sum, { quantity }) => sum + Math.max(0, Math.floor(quantity)), 0);
  if (pieces === availableUnits) return [];
  return [availableUnits === 0 ? 'Not enough for one ' : `Enough for ${formatNumber(availableUnits)} × `, { sku }, '.'];
}

export function suggestionOf({ suggestions }: Resolution): Phrase {
  return suggestions.length === 0 ? [] : ['Did you mean ', ...partsOf(suggestions, 'or'), '?'];
}

/** Sentences on the parts of a collision, on prices, on links that go further than the active products, and on loops. */
export function remarksOn(
  { sku, current, latest, loops, collision, replacement }: Resolution,
  { withPrices = true } = {},
): Phrase[] {
  const parts = partsIn(replacement);
  const prices = parts
    .filter(({ orderable, price }) => withPrices && orderable && price !== null)
    .map((part) => [{ sku: part.sku }, ` costs ${formatPrice(part)}`]);
  const named = new Set([sku, ...current, ...parts.map((part) => part.sku)]);
  const ends = latest.filter((end) => !named.has(end));
  const which = ends.length === 1 ? 'is not an active product' : 'are not active products';
  const shown = loops.length > MOST_LOOPS ? loops.slice(0, MOST_LOOPS - 1) : loops;
  return [
    ...(collision ?? []).map(({ sku, source, brand, name }) => [
      `In ${source}, `,
      { sku },
      ` is ${[brand, name].join(' ').trim()}.`,
    ]),
    ...(prices.length > 0 ? [[...joined(prices, 'and').flat(), '.']] : []),
    ...(ends.length > 0 ? [['Links lead on to ', ...partsOf(ends, 'and'), `, which ${which}.`]] : []),
    ...shown.map((loop) => ['Loop: ', ...partsOf(loop, 'and'), ' replace each other.']),
    ...(shown.length < loops.length ? [[`… and ${formatNumber(loops.length - shown.length)} more loops.`]] : []),
  ];
}

export function pastRemarkOn({ past }: Resolution): Phrase {
  return past ? [`This is what showed on ${past.day}; the stock is today's.`] : [];
}

export function picksOf({ supply = [], short = [], orderFrom = [], planProblem }: Resolution): PickLine[] {
  return [
    ...supply.map((line): PickLine => ({ ...line, verb: 'Take' })),
    ...short.map(
      (line): PickLine =>
        line.noReplacement || planProblem
          ? { ...line, verb: 'Short' }
          : { ...line, verb: 'Order', sellers: orderFrom.filter(({ sku }) => sku === line.sku) },
    ),
  ];
}

/** A statement that is hidden by an equal one is not overruled. */
export function isOverruled({ field, value, shown }: Provenance, details: Details): boolean {
  const { provenance } = details;
  const corrections = details.corrections.filter(({ source }) => source === undefined);
  const spelled = (text: string | null): string | null | undefined =>
    field === 'sku' || field === 'successors' ? text?.toLowerCase() : text;
  const winners = [
    ...provenance.filter((other) => other.shown && other.field === field),
    ...corrections.filter((other) => other.field === (field === 'successors' ? 'successor' : field)),
    // A corrected price brings its currency.
    ...corrections.flatMap(({ currency }) => (field === 'currency' && currency ? { value: currency } : [])),
  ];
  return !shown && !winners.some((winner) => spelled(winner.value) === spelled(value));
}
