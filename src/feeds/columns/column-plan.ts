import { PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { packsAttributes } from '../../model/number-cells.ts';
import { numberKindOf } from '../../model/number-headers.ts';
import { isNumberKind } from '../../model/numbers.ts';
import { type Columns, DEFAULT_WAREHOUSE, FIELDS, type Field, type Place } from '../../model/row.ts';
import type { FileReading, NumberKind, ReadingOptions } from '../../model/schemas/index.ts';
import { NUMBER_KINDS } from '../../model/schemas/products.ts';
import { type DateStyle, statedDates, USUAL_DATES } from '../cells/day.ts';
import { type NumberStyle, statedNumbers } from '../cells/decimal.ts';
import { ATTRIBUTE_PREFIX, EXPORT_MARK, isOwnColumn } from '../own/own-columns.ts';
import { claimedRoles, isUsable, type Roles, requireSingleClaims, type TableSample } from './assign-roles.ts';
import { type Extractor, extractionsIn, extractorFor } from './extract.ts';
import {
  currencyIn,
  findColumn,
  isAlsoAttribute,
  isLinkRole,
  isTermRole,
  type Role,
  type TermRole,
} from './header-names.ts';

export interface Styles {
  priceStyle: NumberStyle;
  quantityStyle: NumberStyle;
  dateStyle: DateStyle;
}

type Use = Role | 'attribute' | 'ignored';

/** Where each value stands in a row: worked out once, so that reading a row is only looking up. -1 is "nowhere". */
export interface ColumnPlan extends Styles {
  isUsable: boolean;
  /** The table is Partline's own export. */
  isExport: boolean;
  sku: number;
  fields: { field: Field; at: number }[];
  attributes: { name: string; at: number }[];
  numbers: { kind: NumberKind; at: number }[];
  /** Some attributes hold a shop's own, among which there may be other numbers. */
  isPacked: boolean;
  warehouse: number;
  /** For stock that names none. */
  defaultWarehouse: string;
  brand: number;
  quantity: number;
  chains: number[];
  successors: number[];
  predecessors: number[];
  terms: Partial<Record<TermRole, number>> | undefined;
  newestFirst: boolean;
  /** The currency of every price, if the price's header names one and there is no currency column. */
  currency: string | undefined;
  extract: Extractor | undefined;
  columns: Columns;
  reading: FileReading['columns'];
}

const COLUMN_COUNT = 20_000;

/** `numberStyle` is how the format writes numbers, which an option overrides. A blank header is ignored. */
export function planColumns(
  sample: TableSample,
  numberStyle: NumberStyle,
  options: ReadingOptions,
  place: Place,
): ColumnPlan {
  const { headers } = sample;
  if (
    headers.length > COLUMN_COUNT ||
    headers.some((header) => header.replace(ATTRIBUTE_PREFIX, '').length > LIMITS.labelLength)
  ) {
    const message = `There may be at most ${COLUMN_COUNT} columns, with names of at most ${LIMITS.labelLength} characters.`;
    throw new PartlineError('LIMIT_EXCEEDED', message, place);
  }
  const roles = claimedRoles(sample, options);
  const hasSku = roles.includes('sku');
  const uses = usesOf(headers, roles, options);
  const extracted = extractionsIn(headers, options).map(({ at, pattern }) => `${headers[at]}:${pattern.pattern()}`);
  const names = [...headers, ...extracted];
  requireSingleClaims(names, uses, place);

  const all = (use: string): number[] => uses.flatMap((other, at) => (other === use ? [at] : []));
  const fields = FIELDS.filter((field) => !isNumberKind(field)).flatMap((field) =>
    all(field).map((at) => ({ field, at })),
  );
  const isExport = headers.some((header) => header.toLowerCase() === EXPORT_MARK);
  const kept = headers.flatMap((_, at) =>
    uses[at] === 'attribute' || (hasSku && isAlsoAttribute(uses[at])) ? at : [],
  );
  const attributes = isExport ? exportedNames(headers, all('attribute')) : nameApart(headers, kept);
  // An export without columns for other numbers has them among its attributes.
  const numbers =
    isExport && !NUMBER_KINDS.some((kind) => headers.includes(kind))
      ? NUMBER_KINDS.flatMap((kind) =>
          attributes.flatMap(({ name, at }) => (numberKindOf(name) === kind ? { kind, at } : [])),
        )
      : NUMBER_KINDS.flatMap((kind) => all(kind).map((at) => ({ kind, at })));
  const isPacked = !isExport && attributes.some(({ name }) => packsAttributes(name));
  const has = (field: Field): boolean =>
    isNumberKind(field) ? isPacked || numbers.some(({ kind }) => kind === field) : uses.includes(field);
  const quantity = uses.indexOf('quantity');
  const terms = uses.flatMap((use, at) => (isTermRole(use) ? [[use, at] as const] : []));
  const currency = uses.includes('currency') ? undefined : currencyIn(headers[uses.indexOf('price')] ?? '');
  const style = statedNumbers(options.decimal) ?? numberStyle;
  return {
    isUsable: isUsable(roles),
    isExport,
    sku: uses.indexOf('sku'),
    fields,
    attributes,
    numbers,
    isPacked,
    warehouse: uses.indexOf('warehouse'),
    defaultWarehouse: options.warehouse ?? DEFAULT_WAREHOUSE,
    brand: uses.indexOf('brand'),
    quantity,
    chains: all('chain'),
    successors: all('successor'),
    predecessors: all('predecessor'),
    newestFirst: options.chainOrder === 'newest-first',
    terms: terms.length === 0 ? undefined : Object.fromEntries(terms),
    currency,
    extract: extractorFor(headers, options),
    priceStyle: style,
    quantityStyle: style,
    dateStyle: statedDates(options.dateOrder) ?? USUAL_DATES,
    columns: {
      sku: hasSku,
      fields: FIELDS.filter((field) => (hasSku && has(field)) || (field === 'currency' && currency !== undefined)),
      attributes: attributes.map(({ name }) => name),
      stock: quantity >= 0,
      links: uses.some(isLinkRole),
    },
    reading: uses.map((field, at) => ({ column: names[at] ?? '', field })),
  };
}

/** What becomes of each column, given the others beside it. */
function usesOf(headers: readonly string[], roles: Roles, { ignore = [], prefixFrom }: ReadingOptions): Use[] {
  const ignored = ignore.map((name) => findColumn(headers, name));
  const [hasSku, hasLinks] = [roles.includes('sku'), roles.some(isLinkRole)];
  return roles.map((role, at) => {
    if (ignored.includes(at) || isOwnColumn(headers[at] ?? '')) return 'ignored';
    if (isTermRole(role) && hasLinks) return role;
    if (!hasSku) {
      if (role === 'quantity' && hasLinks && !roles.includes('link_quantity')) return 'link_quantity';
      return role !== undefined && (isLinkRole(role) || role === prefixFrom) ? role : 'ignored';
    }
    if (role === 'warehouse' && !roles.includes('quantity')) return 'ignored';
    if (role !== undefined && !isTermRole(role)) return role;
    return headers[at] ? 'attribute' : 'ignored';
  });
}

/** Columns that share a header are all kept: `Note`, `Note (2)`. */
function nameApart(headers: readonly string[], positions: readonly number[]): ColumnPlan['attributes'] {
  const counts = new Map<string, number>();
  return positions.map((at) => {
    const header = headers[at] ?? '';
    const count = (counts.get(keyOf(header)) ?? 0) + 1;
    counts.set(keyOf(header), count);
    return { name: count === 1 ? header : `${header} (${count})`, at };
  });
}

function exportedNames(headers: readonly string[], positions: readonly number[]): ColumnPlan['attributes'] {
  return positions.map((at) => {
    const header = headers[at] ?? '';
    return { name: header.startsWith(ATTRIBUTE_PREFIX) ? header.slice(ATTRIBUTE_PREFIX.length) : header, at };
  });
}
