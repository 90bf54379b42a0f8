import { PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { type Columns, FIELDS, type Field, type Place } from '../../model/row.ts';
import { type NumberStyle, styleOf } from '../cells/decimal.ts';
import type { FileReading, ReadingOptions } from '../feed.ts';
import { ATTRIBUTE_PREFIX, EXPORT_MARK, isOwnColumn } from '../own/own-columns.ts';
import { claimedRoles, columnOf, isUsable, requireSingleClaims, type TableSample } from './assign-roles.ts';
import { isLinkRole, type Role } from './header-names.ts';

/** Where each value stands in a row: worked out once, so that reading a row is only looking up. -1 is "nowhere". */
export interface ColumnPlan {
  isUsable: boolean;
  /** The table is Partline's own export. */
  isExport: boolean;
  sku: number;
  fields: { field: Field; at: number }[];
  attributes: { name: string; at: number }[];
  warehouse: number;
  quantity: number;
  chains: number[];
  successors: number[];
  predecessors: number[];
  newestFirst: boolean;
  priceStyle: NumberStyle;
  quantityStyle: NumberStyle;
  columns: Columns;
  reading: FileReading['columns'];
}

const COLUMN_COUNT = 20_000;

/** `numberStyle` is the format's own, for a table whose numbers do not show theirs. A blank header is ignored. */
export function planColumns(
  sample: TableSample,
  numberStyle: NumberStyle,
  options: ReadingOptions,
  place: Place,
): ColumnPlan {
  const { headers, rows } = sample;
  if (
    headers.length > COLUMN_COUNT ||
    headers.some((header) => header.replace(ATTRIBUTE_PREFIX, '').length > LIMITS.labelLength)
  ) {
    const message = `There may be at most ${COLUMN_COUNT} columns, with names of at most ${LIMITS.labelLength} characters.`;
    throw new PartlineError('LIMIT_EXCEEDED', message, place);
  }
  const roles = claimedRoles(sample, options.map);
  const hasSku = roles.includes('sku');
  const uses = roles.map((role, at): Role | 'attribute' | 'ignored' => {
    if (isOwnColumn(headers[at] ?? '')) return 'ignored';
    if (!hasSku) return role !== undefined && isLinkRole(role) ? role : 'ignored';
    if (role === 'warehouse' && !roles.includes('quantity')) return 'ignored';
    return role ?? (headers[at] === '' ? 'ignored' : 'attribute');
  });
  if (hasSku) requireSingleClaims(headers, roles, place);

  const all = (use: string): number[] => uses.flatMap((other, at) => (other === use ? [at] : []));
  const fields = FIELDS.flatMap((field) => all(field).map((at) => ({ field, at })));
  const isExport = headers.some((header) => header.toLowerCase() === EXPORT_MARK);
  const attributes = isExport ? exportedNames(headers, all('attribute')) : nameApart(headers, all('attribute'));
  const quantity = uses.indexOf('quantity');
  const prices = columnOf(rows, uses.indexOf('price'));
  const quantities = columnOf(rows, quantity);
  return {
    isUsable: isUsable(roles),
    isExport,
    sku: uses.indexOf('sku'),
    fields,
    attributes,
    warehouse: uses.indexOf('warehouse'),
    quantity,
    chains: all('chain'),
    successors: all('successor'),
    predecessors: all('predecessor'),
    newestFirst: options.chainOrder === 'newest-first',
    priceStyle: styleOf(prices) ?? styleOf(quantities) ?? numberStyle,
    quantityStyle: styleOf(quantities) ?? styleOf(prices) ?? numberStyle,
    columns: {
      sku: hasSku,
      fields: fields.map(({ field }) => field),
      attributes: attributes.map(({ name }) => name),
      stock: quantity >= 0,
      links: uses.some(isLinkRole),
    },
    reading: uses.map((field, at) => ({ column: headers[at] ?? '', field })),
  };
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
