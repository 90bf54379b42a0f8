import { byKey, type Key } from '../keys.ts';
import { type Link, timelineOf } from '../links/links.ts';
import { appended } from '../lists.ts';
import { isDelisted, isDropped } from '../merging/delisting.ts';
import { precedenceOf } from '../merging/stamps.ts';
import { plainValue } from '../merging/statements.ts';
import { listOfNumbers, numbersIn } from '../numbers/numbers.ts';
import { FIELDS, type PriceBreak } from '../rows/row.ts';
import type { NumberKind, Status } from '../schemas/index.ts';
import { BY_HAND, effectiveSourcesOf } from './effective-sources.ts';
import {
  ATTRIBUTES,
  type Contribution,
  type Facts,
  rankOf,
  type Slot,
  STOCK,
  type Statement,
  textIn,
  type Value,
  type Values,
  valueIn,
  WITHDRAWN,
} from './facts.ts';
import { breaksIn, piecePrice } from './prices.ts';

/**
 * The attribute that shows the source's own term for a status, such as "NRND". The term is stored inside the status
 * value, so it goes when the status is replaced.
 */
const LIFECYCLE = 'lifecycle';

/** An attribute, or the stock in one warehouse. */
export interface Labelled<T> {
  readonly key: Key;
  readonly name: string;
  readonly value: T;
}

/** What a SKU's facts show: slot by slot, the newest statement of the highest rank. Lists are sorted by key. */
export interface View {
  readonly isProduct: boolean;
  readonly isArchived: boolean;
  /** The SKU as it is spelled. It is `null` if no row has named the SKU, or rows have named it only as a successor. */
  readonly sku: string | null;
  readonly name: string | null;
  readonly category: string | null;
  readonly type: string | null;
  readonly price: string | null;
  readonly breaks: readonly PriceBreak[] | undefined;
  readonly currency: string | null;
  readonly status: Status;
  readonly brand: string | null;
  /** Lists of other numbers. Those of all sources add up. */
  readonly ean: string | null;
  readonly oe: string | null;
  readonly mpn: string | null;
  readonly alternative: string | null;
  readonly bare: string | null;
  readonly stock: readonly Labelled<number>[];
  readonly attributes: readonly Labelled<string>[];
  readonly links: readonly Link[];
  /** The sources that carry different parts under this number. */
  readonly collision: readonly Key[];
}

export function viewOf(facts: Facts): View {
  const { contributions, collision } = effectiveSourcesOf(facts);
  const values = shownValues(contributions);
  let stock: Labelled<number>[] = [];
  let attributes: Labelled<string>[] = [];
  for (const slot in values) {
    const named = values[slot];
    if (typeof named !== 'object' || named === null || slot === 'price' || slot === 'status') continue;
    const entry = { key: slot.slice(1), name: named[0], value: named[1] };
    if (slot.startsWith(STOCK)) stock = appended(stock, entry as Labelled<number>);
    else attributes = appended(attributes, entry as Labelled<string>);
  }
  if (Array.isArray(values.status)) {
    attributes = [
      ...attributes.filter(({ key }) => key !== LIFECYCLE),
      { key: LIFECYCLE, name: LIFECYCLE, value: values.status[0] },
    ];
  }
  return {
    isProduct: values.sku !== undefined,
    isArchived: facts.archived !== undefined,
    sku: text(values.sku) ?? contributions.flatMap(({ spelling }) => spelling ?? []).sort()[0] ?? null,
    name: text(values.name),
    category: text(values.category),
    type: text(values.type),
    price: piecePrice(values.price, Array.isArray(values.price) ? priceContribution(contributions) : undefined),
    breaks: breaksIn(values.price),
    currency: text(values.currency),
    status: statusOf(values.status, contributions),
    brand: text(values.brand),
    ean: shownNumbers('ean', values, contributions),
    oe: shownNumbers('oe', values, contributions),
    mpn: shownNumbers('mpn', values, contributions),
    alternative: shownNumbers('alternative', values, contributions),
    bare: text(values.bare),
    stock: stock.length > 1 ? stock.sort(byKey) : stock,
    attributes: attributes.length > 1 ? attributes.sort(byKey) : attributes,
    links: timelineOf(contributions),
    collision,
  };
}

/**
 * The other numbers of one kind, from all sources together: one source's EAN does not make another's wrong. Only a
 * correction replaces the sources' numbers.
 */
function shownNumbers(kind: NumberKind, values: Values, contributions: readonly Contribution[]): string | null {
  const isCorrected = (contribution: Contribution): boolean =>
    contribution.source === BY_HAND && valueIn(contribution, kind) !== undefined;
  if (values[kind] === undefined || contributions.length < 2 || contributions.some(isCorrected))
    return text(values[kind]);
  return listOfNumbers(contributions.flatMap((contribution) => numbersIn(textIn(contribution, kind))));
}

function statusOf(stated: Value | undefined, contributions: readonly Contribution[]): Status {
  if (plainValue(stated) === 'discontinued') return 'discontinued';
  const isCorrected = contributions.some(
    (contribution) => contribution.source === BY_HAND && valueIn(contribution, 'status'),
  );
  return !isCorrected && isDelisted(contributions) ? 'discontinued' : 'active';
}

/** The contribution whose price is shown. */
function priceContribution(
  contributions: readonly Contribution[],
  shown = shownStatements(contributions),
): Contribution | undefined {
  const price = shown.get('price');
  return price && contributions.find(({ statements }) => statements.includes(price));
}

function text(value: Value | undefined): string | null {
  return typeof value === 'string' ? value : null;
}

function shownValues(contributions: readonly Contribution[]): Readonly<Record<Slot, Value>> {
  const only = contributions.length === 1 ? contributions[0]?.statements : undefined;
  if (only?.length === 1) return (only[0] as Statement).values;
  const values: Record<Slot, Value> = {};
  for (const [slot, statement] of shownStatements(contributions)) values[slot] = statement.values[slot] as Value;
  return values;
}

/** For each slot, the statement whose value is shown. */
export function shownStatements(contributions: readonly Contribution[]): Map<Slot, Statement> {
  const shown = new Map<Slot, Statement>();
  const priorities = new Map<Statement, Priority>();
  const beats = (a: Statement, b: Statement, slot: Slot): boolean =>
    outranks(priorities.get(a) as Priority, priorities.get(b) as Priority, slot);
  const hiddenPrices = withHiddenPrice(contributions);
  for (const contribution of contributions) {
    for (const statement of contribution.statements) {
      priorities.set(statement, priorityOf(contribution, statement));
      for (const slot in statement.values) {
        if (statement.values[slot] === WITHDRAWN || (slot === 'price' && hiddenPrices.includes(contribution))) continue;
        const current = shown.get(slot);
        if (!current || beats(statement, current, slot)) shown.set(slot, statement);
      }
    }
  }
  for (const group of [ATTRIBUTES, STOCK]) {
    const emptied = shown.get(group);
    if (!emptied) continue;
    for (const [slot, statement] of shown)
      if (slot.startsWith(group) && beats(emptied, statement, slot)) shown.delete(slot);
  }
  pairCurrencyWithPrice(shown, contributions);
  return shown;
}

/** What decides between statements of different sources: the source's rank, and then which feed is newer. */
export interface Priority {
  rank: number;
  precedence: string;
}

export function priorityOf(contribution: Contribution, { feed }: Pick<Statement, 'feed'>): Priority {
  return { rank: rankOf(contribution), precedence: precedenceOf(feed, contribution.source) };
}

/** Whether `a` wins the slot over `b`. Ranks do not apply to stock: the newest count is the best, whoever made it. */
export function outranks(a: Priority, b: Priority, slot: Slot): boolean {
  return a.rank === b.rank || slot.startsWith(STOCK) ? a.precedence > b.precedence : a.rank > b.rank;
}

/**
 * The contributions whose price must not show. Nobody can buy from a source that has dropped the product, so its price
 * shows only if no other source gives one.
 */
function withHiddenPrice(contributions: readonly Contribution[]): Contribution[] {
  const dropped = contributions.length < 2 ? [] : contributions.filter(isDropped);
  return contributions.some((contribution) => !dropped.includes(contribution) && valueIn(contribution, 'price'))
    ? dropped
    : [];
}

/** One source's price under another's currency would be a price that nobody stated. */
function pairCurrencyWithPrice(shown: Map<Slot, Statement>, contributions: readonly Contribution[]): void {
  const byHand = contributions.find((one) => one.source === BY_HAND && valueIn(one, 'currency') !== undefined);
  const contribution = byHand ?? priceContribution(contributions, shown);
  if (!contribution) return;
  const currency = contribution.statements.find(({ values }) => values.currency !== undefined);
  if (currency) shown.set('currency', currency);
  else shown.delete('currency');
}

/** Whether two views are equal, leaving stock and links aside. */
export function sameDescription(a: View, b: View): boolean {
  const sameFields = FIELDS.every((field) => a[field] === b[field]) && a.bare === b.bare;
  const sameKind = a.isProduct === b.isProduct && a.isArchived === b.isArchived;
  return sameKind && a.sku === b.sku && sameFields && sameEntries(a.attributes, b.attributes);
}

export function sameEntries<T>(a: readonly Labelled<T>[], b: readonly Labelled<T>[]): boolean {
  return a.length === b.length && a.every(({ name, value }, at) => name === b[at]?.name && value === b[at]?.value);
}

export function recordOf<T>(entries: readonly Labelled<T>[]): Record<string, T> {
  return entries.length === 0 ? {} : Object.fromEntries(entries.map(({ name, value }) => [name, value]));
}
