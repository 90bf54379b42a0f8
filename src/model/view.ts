import { isDelisted } from './delisting.ts';
import {
  type Account,
  ATTRIBUTES,
  type Facts,
  type Slot,
  STOCK,
  type Statement,
  type Value,
  WITHDRAWN,
} from './facts.ts';
import { byKey, type Key } from './keys.ts';
import { type Link, timelineOf } from './links.ts';
import { appended } from './lists.ts';
import { piecePrice } from './prices.ts';
import { FIELDS } from './row.ts';
import type { Status } from './schemas/index.ts';
import { precedenceOf } from './stamps.ts';

/** An attribute, or the stock in one warehouse. */
export interface Labelled<T> {
  readonly key: Key;
  readonly name: string;
  readonly value: T;
}

/** What a SKU's facts show: the newest statement of any source, slot by slot. Lists are sorted by key. */
export interface View {
  readonly isProduct: boolean;
  readonly isArchived: boolean;
  /** `null` where no row has named it, or only as a successor. */
  readonly sku: string | null;
  readonly name: string | null;
  readonly category: string | null;
  readonly type: string | null;
  readonly price: string | null;
  readonly currency: string | null;
  readonly status: Status;
  readonly stock: readonly Labelled<number>[];
  readonly attributes: readonly Labelled<string>[];
  readonly links: readonly Link[];
}

export function viewOf(facts: Facts): View {
  const values = shownValues(facts.accounts);
  let stock: Labelled<number>[] = [];
  let attributes: Labelled<string>[] = [];
  for (const slot in values) {
    const named = values[slot];
    if (typeof named !== 'object' || named === null || slot === 'price') continue;
    const entry = { key: slot.slice(1), name: named[0], value: named[1] };
    if (slot.startsWith(STOCK)) stock = appended(stock, entry as Labelled<number>);
    else attributes = appended(attributes, entry as Labelled<string>);
  }
  return {
    isProduct: values.sku !== undefined,
    isArchived: facts.archived !== undefined,
    sku: text(values.sku) ?? facts.accounts.flatMap(({ spelling }) => spelling ?? []).sort()[0] ?? null,
    name: text(values.name),
    category: text(values.category),
    type: text(values.type),
    price: piecePrice(values.price, Array.isArray(values.price) ? priceAccount(facts.accounts) : undefined),
    currency: text(values.currency),
    status: values.status === 'discontinued' || isDelisted(facts.accounts) ? 'discontinued' : 'active',
    stock: stock.length > 1 ? stock.sort(byKey) : stock,
    attributes: attributes.length > 1 ? attributes.sort(byKey) : attributes,
    links: timelineOf(facts.accounts),
  };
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
  const precedence = new Map<Statement, string>();
  const isNewer = (a: Statement, b: Statement): boolean =>
    (precedence.get(a) as string) > (precedence.get(b) as string);
  for (const account of accounts) {
    for (const statement of account.statements) {
      precedence.set(statement, precedenceOf(statement.feed, account.source));
      for (const slot in statement.values) {
        const rival = shown.get(slot);
        if (statement.values[slot] !== WITHDRAWN && (!rival || isNewer(statement, rival))) shown.set(slot, statement);
      }
    }
  }
  for (const family of [ATTRIBUTES, STOCK]) {
    const emptied = shown.get(family);
    if (!emptied) continue;
    for (const [slot, statement] of shown)
      if (slot.startsWith(family) && isNewer(emptied, statement)) shown.delete(slot);
  }
  pairCurrencyWithPrice(shown, accounts);
  return shown;
}

/** One source's price under another's currency would be a price that nobody stated. */
function pairCurrencyWithPrice(shown: Map<Slot, Statement>, accounts: readonly Account[]): void {
  const account = priceAccount(accounts, shown);
  if (!account) return;
  const currency = account.statements.find(({ values }) => values.currency !== undefined);
  if (currency) shown.set('currency', currency);
  else shown.delete('currency');
}

/** Equal in all but stock and links. */
export function sameDescription(a: View, b: View): boolean {
  const sameFields = FIELDS.every((field) => a[field] === b[field]);
  const sameKind = a.isProduct === b.isProduct && a.isArchived === b.isArchived;
  return sameKind && a.sku === b.sku && sameFields && sameEntries(a.attributes, b.attributes);
}

export function sameEntries<T>(a: readonly Labelled<T>[], b: readonly Labelled<T>[]): boolean {
  return a.length === b.length && a.every(({ name, value }, at) => name === b[at]?.name && value === b[at]?.value);
}
