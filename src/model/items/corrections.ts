/**
 * Corrections are values that people set by hand. They are stored in the item, apart from the sources' contributions,
 * so no feed or undo can change them.
 */

import { compareKeys, type Key, keyOf } from '../keys.ts';
import { EARLIEST } from '../merging/stamps.ts';
import { labelOf } from '../merging/statements.ts';
import type { Entry } from '../rows/entry.ts';
import type { Field } from '../rows/row.ts';
import type { CorrectionSummary, FieldChange } from '../schemas/index.ts';
import { shortened } from '../text.ts';
import { changesBetween, describeLink, withShortValues } from './differences.ts';
import { contributionByHand } from './effective-sources.ts';
import { type Contribution, type Correction, type Edit, type Facts, saysNothing, type Value } from './facts.ts';
import { type Item, withFacts } from './item.ts';
import { type View, viewOf } from './view.ts';

export const SUCCESSOR = 'successor';
export const ATTRIBUTE = 'attribute:';

const EDITS_KEPT = 20;
const KEPT_LENGTH = 200;

/**
 * Makes a correction of each value in the entry, and one of its links. They replace earlier corrections of those
 * fields.
 */
export function corrected(item: Item, { values = {}, links = [], spelling }: Entry, why: string, at: string): Item {
  const correction = (field: string, stated: Partial<Correction>): Correction => {
    return { field, values: {}, links: [], ...stated, why, at, against: valuesBySource(item.facts, field) };
  };
  // Store a corrected price with the currency that shows now. That is the currency that the person meant, even if a
  // source with another currency wins later.
  const valuesFor = (slot: string, value: Value): Correction['values'] =>
    slot === 'price' ? { price: value, currency: values.currency ?? item.view.currency } : { [slot]: value };
  const made = Object.entries(values)
    .filter(([slot]) => slot !== 'sku' && slot !== 'listed')
    .map(([slot, value]) => correction(labelOf(slot, value), { values: valuesFor(slot, value) }));
  if (links.length > 0)
    made.push(
      correction(SUCCESSOR, {
        spelling: item.view.sku ?? spelling,
        links: links.map(([to, terms]) => ({ feed: EARLIEST, to, terms })),
      }),
    );

  if (made.length === 0) return item;
  const fields = made.map(({ field }) => field);
  const corrections = [...without(item.facts.corrections ?? [], fields), ...made];
  return edited(item, corrections, fields, { cause: 'correction', at, why });
}

/**
 * Removes the correction of a field, or all corrections if no field is given. Returns the item itself if there is none.
 */
export function released(item: Item, field: string | undefined, why: string | null, at: string): Item {
  const existing = item.facts.corrections ?? [];
  const kept = field === undefined ? [] : without(existing, [field]);
  const fields = existing.filter((correction) => !kept.includes(correction)).map((correction) => correction.field);
  return fields.length === 0 ? item : edited(item, kept, fields, { cause: 'release', at, why });
}

function without(corrections: readonly Correction[], fields: readonly string[]): Correction[] {
  return corrections.filter(({ field }) => !fields.some((other) => keyOf(other) === keyOf(field)));
}

function withCorrections(item: Item, corrections: readonly Correction[]): Item {
  const sorted = corrections.toSorted((a, b) => compareKeys(a.field, b.field));
  return withFacts(item, { ...item.facts, corrections: sorted.length > 0 ? sorted : undefined });
}

function edited(
  item: Item,
  corrections: readonly Correction[],
  fields: readonly string[],
  heading: Pick<Edit, 'cause' | 'at' | 'why'>,
): Item {
  const after = withCorrections(item, corrections);
  const changes = changesBetween(item.view, after.view);
  // A correction that is made or released without changing the shown value belongs in the history too.
  const unchanged = fields.flatMap((name): FieldChange[] => {
    const [field, value] = [name === SUCCESSOR ? 'successors' : name, valueShown(after.view, name)];
    return changes.some((change) => keyOf(change.field) === keyOf(field)) ? [] : [{ field, from: value, to: value }];
  });
  const edit: Edit = {
    ...heading,
    after: item.facts.receipts?.at(-1)?.step ?? 0,
    changes: [...changes, ...unchanged].slice(0, EDITS_KEPT).map((change) => withShortValues(change, KEPT_LENGTH)),
  };
  return { ...after, facts: { ...after.facts, edits: [...(item.facts.edits ?? []), edit].slice(-EDITS_KEPT) } };
}

/** Summarises each correction of an item, and compares what its sources said then with what they say now. */
export function correctionsOf(item: Item): CorrectionSummary[] {
  const { corrections = [] } = item.facts;
  return corrections.map((correction) => {
    const { field, why, at } = correction;
    const [before, now] = [new Map(correction.against), new Map(valuesBySource(item.facts, field))];
    const sources = [...new Set([...before.keys(), ...now.keys()])]
      .sort(compareKeys)
      .map((source) => ({ source, before: before.get(source) ?? null, now: now.get(source) ?? null }));
    const uncorrected = withCorrections(item, without(corrections, [field])).view;
    const hasChanged = sources.some((one) => !isSameText(one.before, one.now, field));
    return {
      sku: item.view.sku ?? item.key,
      field,
      value: valueShown(viewOf({ contributions: [contributionByHand([correction])] }), field),
      ...(field === 'price' && { currency: item.view.currency }),
      why,
      at,
      state: showTheSame(item.view, uncorrected) ? 'agreed' : hasChanged ? 'changed' : 'unchanged',
      sources,
    };
  });
}

function showTheSame(a: View, b: View): boolean {
  const isSame = ({ field, from, to }: FieldChange): boolean =>
    isSameText(from, to, field === 'successors' ? SUCCESSOR : field);
  return a.collision.length === b.collision.length && changesBetween(a, b).every(isSame);
}

function isSameText(a: string | null, b: string | null, field: string): boolean {
  return field === SUCCESSOR ? keyOf(a ?? '') === keyOf(b ?? '') : a === b;
}

function valuesBySource({ contributions }: Facts, field: string): [Key, string][] {
  const statedBy = (contribution: Contribution): string | null => {
    const own = viewOf({ contributions: [contribution] });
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
