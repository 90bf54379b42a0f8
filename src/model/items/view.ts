import { byKey, type Key } from '../keys.ts';
import { type Link, timelineOf } from '../links/links.ts';
import { appended, NONE, sameTexts } from '../lists.ts';
import { listOfNumbers, numbersIn } from '../numbers/numbers.ts';
import { type Day, FIELDS, type PriceBreak } from '../rows/row.ts';
import type { NumberKind, Status } from '../schemas/index.ts';
import { BY_HAND, effectiveSourcesOf } from './effective-sources.ts';
import {
  type Contribution,
  type Facts,
  isSupplier,
  kindOf,
  rankOf,
  type Slot,
  STOCK,
  type Statement,
  textIn,
  type Value,
  type Values,
  valueIn,
} from './facts.ts';
import { type Price, priceIn } from './prices.ts';
import { priceContribution, shownStatements } from './shown-statements.ts';
import { statusOf } from './status.ts';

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
  /** Net, for one piece, on the facts' day. */
  readonly price: string | null;
  readonly breaks: readonly PriceBreak[] | undefined;
  readonly currency: string | null;
  readonly isSuppliersPrice: boolean;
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
  /** The names that the sources give the parts of a collision. A search finds the number by each. */
  readonly partNames: readonly string[];
  /** The sources that mean another part by this number. Their links to it lead nowhere. */
  readonly setAside: readonly Key[];
}

export function viewOf(facts: Facts): View {
  const { contributions, collision, setAside } = effectiveSourcesOf(facts);
  const ofNumber = shownValues(contributions);
  // A collision has no description, price or stock of its own, unless a correction gives one. Each would be that of one
  // of the parts, or a mixture of both.
  const collides = collision.length > 0;
  const describing = collides ? contributions.filter(({ source }) => source === BY_HAND) : contributions;
  const values = collides ? shownValues(describing) : ofNumber;
  let stock: Labelled<number>[] = [];
  let attributes: Labelled<string>[] = [];
  for (const slot in values) {
    const named = values[slot];
    if (!Array.isArray(named) || slot === 'status') continue;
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
  const quoting = describing.length === 1 ? describing[0] : priceContribution(describing);
  const price = quoting && values.price !== undefined ? priceIn(quoting) : undefined;
  return {
    isProduct: ofNumber.sku !== undefined,
    isArchived: facts.archived !== undefined,
    sku: text(ofNumber.sku) ?? contributions.flatMap(({ spelling }) => spelling ?? []).sort()[0] ?? null,
    name: text(values.name),
    category: text(values.category),
    type: text(values.type),
    price: price?.amount ?? null,
    breaks: price?.breaks,
    currency: text(values.currency),
    isSuppliersPrice: quoting !== undefined && price !== undefined && isSuppliersAlone(quoting, price, describing),
    status: statusOf(contributions, ofNumber.status),
    brand: text(values.brand),
    ean: shownNumbers('ean', ofNumber, contributions),
    oe: shownNumbers('oe', ofNumber, contributions),
    mpn: shownNumbers('mpn', ofNumber, contributions),
    alternative: shownNumbers('alternative', ofNumber, contributions),
    bare: text(ofNumber.bare),
    stock: stock.length > 1 ? stock.sort(byKey) : stock,
    attributes: attributes.length > 1 ? attributes.sort(byKey) : attributes,
    links: timelineOf(contributions),
    collision,
    partNames: collides ? contributions.flatMap((one) => textIn(one, 'name') ?? []).sort() : NONE,
    setAside,
  };
}

/**
 * Where an own source of the same rank gives the same price, skipped rows leave it open which of the two is newer. The
 * price is then ours, whatever the order of imports.
 */
function isSuppliersAlone(quoting: Contribution, { amount, currency }: Price, all: readonly Contribution[]): boolean {
  const isEqual = (other: Contribution): boolean => kindOf(other) === 'own' && rankOf(other) === rankOf(quoting);
  const isSame = (other: Price): boolean => other.amount === amount && other.currency === currency;
  return amount !== null && isSupplier(quoting) && !all.some((other) => isEqual(other) && isSame(priceIn(other)));
}

/** What one source says by itself, with its own stock even if it is a supplier. Its prices are those of that day. */
export function ownViewOf(contribution: Contribution, day?: Day): View {
  return viewOf({ contributions: [{ ...contribution, rank: undefined }], day });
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

function text(value: Value | undefined): string | null {
  return typeof value === 'string' ? value : null;
}

function shownValues(contributions: readonly Contribution[]): Readonly<Record<Slot, Value>> {
  const only = contributions.length === 1 ? contributions[0]?.statements : undefined;
  if (only?.length === 1 && !contributions.some(isSupplier)) return (only[0] as Statement).values;
  const values: Record<Slot, Value> = {};
  for (const [slot, statement] of shownStatements(contributions)) values[slot] = statement.values[slot] as Value;
  return values;
}

/** Whether two views are equal, leaving stock and links aside. */
export function sameDescription(a: View, b: View): boolean {
  const sameFields = FIELDS.every((field) => a[field] === b[field]) && a.bare === b.bare;
  const sameKind = a.isProduct === b.isProduct && a.isArchived === b.isArchived && sameSourcesApart(a, b);
  return sameKind && a.sku === b.sku && sameFields && sameEntries(a.attributes, b.attributes);
}

/** Whether the same sources collide, and the same are set aside. */
export function sameSourcesApart(a: View, b: View): boolean {
  return sameTexts(a.collision, b.collision) && sameTexts(a.setAside, b.setAside);
}

export function sameEntries<T>(a: readonly Labelled<T>[], b: readonly Labelled<T>[]): boolean {
  return a.length === b.length && a.every(({ name, value }, at) => name === b[at]?.name && value === b[at]?.value);
}

export function recordOf<T>(entries: readonly Labelled<T>[]): Record<string, T> {
  return entries.length === 0 ? {} : Object.fromEntries(entries.map(({ name, value }) => [name, value]));
}
