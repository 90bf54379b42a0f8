import { isDelisted, isDropped } from './delisting.ts';
import {
  type Account,
  ATTRIBUTES,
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
import { BY_HAND, hearingOf } from './hearing.ts';
import { byKey, type Key } from './keys.ts';
import { type Link, timelineOf } from './links.ts';
import { appended } from './lists.ts';
import { listOfNumbers, numbersIn } from './numbers.ts';
import { breaksIn, piecePrice } from './prices.ts';
import { FIELDS, type PriceBreak } from './row.ts';
import type { NumberKind, Status } from './schemas/index.ts';
import { precedenceOf } from './stamps.ts';
import { plainValue } from './statements.ts';

/** The attribute that shows a source's word for its status. It is stored with the status, and so never outlasts it. */
const STAGE = 'lifecycle';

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
  /** `null` where no row has named it, or only as a successor. */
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
  const { accounts, collision } = hearingOf(facts);
  const values = shownValues(accounts);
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
      ...attributes.filter(({ key }) => key !== STAGE),
      { key: STAGE, name: STAGE, value: values.status[0] },
    ];
  }
  return {
    isProduct: values.sku !== undefined,
    isArchived: facts.archived !== undefined,
    sku: text(values.sku) ?? accounts.flatMap(({ spelling }) => spelling ?? []).sort()[0] ?? null,
    name: text(values.name),
    category: text(values.category),
    type: text(values.type),
    price: piecePrice(values.price, Array.isArray(values.price) ? priceAccount(accounts) : undefined),
    breaks: breaksIn(values.price),
    currency: text(values.currency),
    status: statusOf(values.status, accounts),
    brand: text(values.brand),
    ean: shownNumbers('ean', values, accounts),
    oe: shownNumbers('oe', values, accounts),
    mpn: shownNumbers('mpn', values, accounts),
    alternative: shownNumbers('alternative', values, accounts),
    bare: text(values.bare),
    stock: stock.length > 1 ? stock.sort(byKey) : stock,
    attributes: attributes.length > 1 ? attributes.sort(byKey) : attributes,
    links: timelineOf(accounts),
    collision,
  };
}

/** One source's numbers do not make another's wrong, so only a correction hides any. */
function shownNumbers(kind: NumberKind, values: Values, accounts: readonly Account[]): string | null {
  const isCorrected = (account: Account): boolean => account.source === BY_HAND && valueIn(account, kind) !== undefined;
  if (values[kind] === undefined || accounts.length < 2 || accounts.some(isCorrected)) return text(values[kind]);
  return listOfNumbers(accounts.flatMap((account) => numbersIn(textIn(account, kind))));
}

function statusOf(stated: Value | undefined, accounts: readonly Account[]): Status {
  if (plainValue(stated) === 'discontinued') return 'discontinued';
  const isCorrected = accounts.some((account) => account.source === BY_HAND && valueIn(account, 'status'));
  return !isCorrected && isDelisted(accounts) ? 'discontinued' : 'active';
}

function priceAccount(accounts: readonly Account[], shown = shownStatements(accounts)): Account | undefined {
  const price = shown.get('price');
  return price && accounts.find(({ statements }) => statements.includes(price));
}

function text(value: Value | undefined): string | null {
  return typeof value === 'string' ? value : null;
}

function shownValues(accounts: readonly Account[]): Readonly<Record<Slot, Value>> {
  const only = accounts.length === 1 ? accounts[0]?.statements : undefined;
  if (only?.length === 1) return (only[0] as Statement).values;
  const values: Record<Slot, Value> = {};
  for (const [slot, statement] of shownStatements(accounts)) values[slot] = statement.values[slot] as Value;
  return values;
}

/** For each slot, the statement whose value is shown. */
export function shownStatements(accounts: readonly Account[]): Map<Slot, Statement> {
  const shown = new Map<Slot, Statement>();
  const standings = new Map<Statement, Standing>();
  const beats = (a: Statement, b: Statement, slot: Slot): boolean =>
    outranks(standings.get(a) as Standing, standings.get(b) as Standing, slot);
  const outpriced = droppedBesidePrice(accounts);
  for (const account of accounts) {
    for (const statement of account.statements) {
      standings.set(statement, standingOf(account, statement));
      for (const slot in statement.values) {
        if (statement.values[slot] === WITHDRAWN || (slot === 'price' && outpriced.includes(account))) continue;
        const rival = shown.get(slot);
        if (!rival || beats(statement, rival, slot)) shown.set(slot, statement);
      }
    }
  }
  for (const family of [ATTRIBUTES, STOCK]) {
    const emptied = shown.get(family);
    if (!emptied) continue;
    for (const [slot, statement] of shown)
      if (slot.startsWith(family) && beats(emptied, statement, slot)) shown.delete(slot);
  }
  pairCurrencyWithPrice(shown, accounts);
  return shown;
}

/** Where a statement stands among those of all sources. */
export interface Standing {
  rank: number;
  precedence: string;
}

export function standingOf(account: Account, { feed }: Pick<Statement, 'feed'>): Standing {
  return { rank: rankOf(account), precedence: precedenceOf(feed, account.source) };
}

/** Stock is a count, and the newest count is the best whoever made it. */
export function outranks(a: Standing, b: Standing, slot: Slot): boolean {
  return a.rank === b.rank || slot.startsWith(STOCK) ? a.precedence > b.precedence : a.rank > b.rank;
}

/** Nobody can buy at the price of a source that has dropped the product, so it shows only for lack of another. */
function droppedBesidePrice(accounts: readonly Account[]): Account[] {
  const dropped = accounts.length < 2 ? [] : accounts.filter(isDropped);
  return accounts.some((account) => !dropped.includes(account) && valueIn(account, 'price')) ? dropped : [];
}

/** One source's price under another's currency would be a price that nobody stated. */
function pairCurrencyWithPrice(shown: Map<Slot, Statement>, accounts: readonly Account[]): void {
  const byHand = accounts.find((one) => one.source === BY_HAND && valueIn(one, 'currency') !== undefined);
  const account = byHand ?? priceAccount(accounts, shown);
  if (!account) return;
  const currency = account.statements.find(({ values }) => values.currency !== undefined);
  if (currency) shown.set('currency', currency);
  else shown.delete('currency');
}

/** Equal in all but stock and links. */
export function sameDescription(a: View, b: View): boolean {
  const sameFields = FIELDS.every((field) => a[field] === b[field]) && a.bare === b.bare;
  const sameKind = a.isProduct === b.isProduct && a.isArchived === b.isArchived;
  return sameKind && a.sku === b.sku && sameFields && sameEntries(a.attributes, b.attributes);
}

export function sameEntries<T>(a: readonly Labelled<T>[], b: readonly Labelled<T>[]): boolean {
  return a.length === b.length && a.every(({ name, value }, at) => name === b[at]?.name && value === b[at]?.value);
}

export function recordOf<T>(entries: readonly Labelled<T>[]): Record<string, T> {
  return Object.fromEntries(entries.map(({ name, value }) => [name, value]));
}
