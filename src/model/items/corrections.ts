/**
 * Corrections are values that people set by hand. They are stored in the item, apart from the sources' contributions,
 * so no feed or undo can change them.
 */

import { compareKeys, type Key, keyOf } from '../keys.ts';
import { EARLIEST } from '../merging/stamps.ts';
import { labelOf } from '../merging/statements.ts';
import type { Entry } from '../rows/entry.ts';
import type { Field } from '../rows/row.ts';
import type { CorrectionSummary, FieldChange, Offer } from '../schemas/index.ts';
import { shortened } from '../text.ts';
import { dayAt } from '../time.ts';
import { contributionOn, isTerm } from './dated-prices.ts';
import { changesBetween, describeLink, offerChanges, offerField, withShortValues } from './differences.ts';
import { contributionByHand } from './effective-sources.ts';
import {
  type Contribution,
  type Correction,
  type Edit,
  type Facts,
  saysNothing,
  textIn,
  type Values,
} from './facts.ts';
import { historyAfter } from './history.ts';
import { type Item, itemOn, withFacts } from './item.ts';
import { offersOf, sameOffers } from './offers.ts';
import { quoteIn, storedQuote } from './prices.ts';
import { ownViewOf, type View } from './view.ts';

export const SUCCESSOR = 'successor';
export const ATTRIBUTE = 'attribute:';

const CHANGES_KEPT = 20;
const KEPT_LENGTH = 200;

/** What is noted with a correction or its release. `source` is set where it is of that source's offer. */
export interface Occasion {
  source?: Key | undefined;
  why: string | null;
  by?: string | undefined;
  at: string;
}

/**
 * Makes a correction of each value in the entry, and one of its links. They replace earlier corrections of those
 * fields.
 */
export function corrected(item: Item, { values = {}, links = [], spelling }: Entry, occasion: Occasion): Item {
  const { source, why, by, at } = occasion;
  const correction = (field: string, stated: Partial<Correction>): Correction => {
    const against = valuesBySource(item.facts, field, source);
    return { field, source, values: {}, links: [], ...stated, why: why ?? '', by, at, against };
  };
  const made = Object.entries(values)
    .filter(([slot]) => slot !== 'sku' && slot !== 'listed')
    .map(([slot, value]) =>
      correction(labelOf(slot, value), {
        values: slot === 'price' ? priceValues(item, values, source) : { [slot]: value },
      }),
    );
  if (links.length > 0)
    made.push(
      correction(SUCCESSOR, {
        spelling: item.view.sku ?? spelling,
        links: links.map(([to, terms]) => ({ feed: EARLIEST, to, terms })),
      }),
    );

  if (made.length === 0) return item;
  const fields = made.map(({ field }) => field);
  const corrections = [...without(item.facts.corrections ?? [], fields, source), ...made];
  return edited(item, corrections, made, { cause: 'correction', by, at, why });
}

/**
 * A corrected price is stored with the currency that shows now. That is the currency that the person meant, even if
 * the sources turn to another. In an offer it is also for one piece and, unless a discount comes with it, net.
 */
function priceValues(item: Item, values: Values, source: Key | undefined): Values {
  const { price = null, discount } = values;
  if (source === undefined) return { price, currency: values.currency ?? item.view.currency };
  const currency = values.currency ?? offerOf(item, source)?.currency ?? null;
  return { price: discount ? price : storedQuote({ ...quoteIn(price), isNet: true }), currency, price_unit: '1' };
}

/**
 * Removes the correction of a field, or all corrections if no field is given: those of the source's offer, or else all
 * that the item has. Returns the item itself if there is none.
 */
export function released(item: Item, field: string | undefined, { source, why, by, at }: Occasion): Item {
  const existing = item.facts.corrections ?? [];
  // A price under another's currency would be a price that nobody stated.
  const fields = field === 'price' || field === 'currency' ? ['price', 'currency'] : field && [field];
  const kept = fields
    ? without(existing, fields, source)
    : existing.filter((one) => source !== undefined && one.source !== source);
  const gone = existing.filter((correction) => !kept.includes(correction));
  return gone.length === 0 ? item : edited(item, kept, gone, { cause: 'release', by, at, why });
}

function without(corrections: readonly Correction[], fields: readonly string[], source: Key | undefined): Correction[] {
  return corrections.filter(
    (one) => one.source !== source || !fields.some((field) => keyOf(field) === keyOf(one.field)),
  );
}

function offerOf(item: Item, source: Key): Offer | undefined {
  return offersOf(item, (one) => one.source === source)[0];
}

function withCorrections(item: Item, corrections: readonly Correction[]): Item {
  const sorted = corrections.toSorted(
    (a, b) => compareKeys(a.source ?? '', b.source ?? '') || compareKeys(a.field, b.field),
  );
  return withFacts(item, { ...item.facts, corrections: sorted.length > 0 ? sorted : undefined }, item.facts.day);
}

function edited(
  item: Item,
  corrections: readonly Correction[],
  concerned: readonly Correction[],
  heading: Pick<Edit, 'cause' | 'by' | 'at' | 'why'>,
): Item {
  const after = withCorrections(item, corrections);
  const changes = changesBetween(item.view, after.view);
  for (const source of new Set(concerned.flatMap((one) => one.source ?? []))) {
    const [old, now] = [offerOf(item, source), offerOf(after, source)];
    if (old && now) changes.push(...offerChanges(old, now, []));
  }
  // A correction that is made or released without changing the shown value belongs in the history too.
  const unchanged = concerned.flatMap((correction): FieldChange[] => {
    const { source, field: name } = correction;
    const field = source ? offerField(source, name) : name === SUCCESSOR ? 'successors' : name;
    const value = source ? correctedValue(correction) : valueShown(after.view, name);
    return changes.some((change) => keyOf(change.field) === keyOf(field)) ? [] : [{ field, from: value, to: value }];
  });
  const [lines, step] = [[...changes, ...unchanged], item.facts.receipts?.at(-1)?.step ?? 0];
  const history = historyAfter(item, after, { time: Date.parse(heading.at), step, cause: heading }, lines);
  const edit: Edit = {
    ...heading,
    after: step,
    changes: lines.slice(0, CHANGES_KEPT).map((change) => withShortValues(change, KEPT_LENGTH)),
  };
  return { ...after, facts: { ...after.facts, edits: [edit], history } };
}

/** Summarises each correction of an item, and compares what its sources said then with what they say now. */
export function correctionsOf(stored: Item): CorrectionSummary[] {
  const item = itemOn(stored, dayAt(undefined));
  const { corrections = [] } = item.facts;
  return corrections.map((correction) => {
    const { field, source, why, by = null, at } = correction;
    const [before, now] = [new Map(correction.against), new Map(valuesBySource(item.facts, field, source))];
    const sources = [...new Set([...before.keys(), ...now.keys()])]
      .sort(compareKeys)
      .map((one) => ({ source: one, before: before.get(one) ?? null, now: now.get(one) ?? null }));
    const uncorrected = withCorrections(item, without(corrections, [field], source));
    const isAgreed = source
      ? sameOffers(offersOf(item), offersOf(uncorrected))
      : showTheSame(item.view, uncorrected.view);
    const hasChanged = sources.some((one) => !isSameText(one.before, one.now, field));
    return {
      sku: item.view.sku ?? item.key,
      field,
      ...(source && { source }),
      value: correctedValue(correction),
      ...(field === 'price' && { currency: (source ? offerOf(item, source) : item.view)?.currency ?? null }),
      why,
      by,
      at,
      state: isAgreed ? 'agreed' : hasChanged ? 'changed' : 'unchanged',
      sources,
    };
  });
}

function correctedValue(correction: Correction): string | null {
  const byHand = contributionByHand([correction]);
  return isTerm(correction.field) ? textIn(byHand, correction.field) : valueShown(ownViewOf(byHand), correction.field);
}

function showTheSame(a: View, b: View): boolean {
  const isSame = ({ field, from, to }: FieldChange): boolean =>
    isSameText(from, to, field === 'successors' ? SUCCESSOR : field);
  return a.collision.length === b.collision.length && changesBetween(a, b).every(isSame);
}

function isSameText(a: string | null, b: string | null, field: string): boolean {
  return field === SUCCESSOR ? keyOf(a ?? '') === keyOf(b ?? '') : a === b;
}

/** What each source says of a field, or only what one does. */
function valuesBySource({ contributions, day }: Facts, field: string, only: Key | undefined): [Key, string][] {
  const statedBy = (contribution: Contribution): string | null => {
    if (only !== undefined && contribution.source !== only) return null;
    if (isTerm(field)) return textIn(day ? contributionOn(contribution, day) : contribution, field);
    const own = ownViewOf(contribution, day);
    const value = saysNothing(contribution) || (field === 'status' && !own.isProduct) ? null : valueShown(own, field);
    return value && field === 'price' && own.currency ? `${value} ${own.currency}` : value;
  };
  return contributions.flatMap((contribution) => {
    const stated = statedBy(contribution);
    return stated === null ? [] : [[contribution.source, shortened(stated, KEPT_LENGTH)]];
  });
}

function valueShown(view: View, field: string): string | null {
  if (field === SUCCESSOR) return view.links.map(describeLink).join(', ') || null;
  if (!field.startsWith(ATTRIBUTE)) return view[field as Field];
  return view.attributes.find(({ key }) => key === keyOf(field.slice(ATTRIBUTE.length)))?.value ?? null;
}
