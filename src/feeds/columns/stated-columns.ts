/** What the options have settled about a table's columns. */
import type { ReadingOptions } from '../../model/schemas/index.ts';
import type { Claim } from './candidate.ts';
import { priceClaim } from './column-groups.ts';
import { extractionsIn } from './extract.ts';
import { columnFinder, isFallback, isLinkRole, ROLES, type Role, roleOf, STOCK_PREFIX } from './header-names.ts';
import { Column } from './profile.ts';

export interface StatedColumns {
  /** Those of extracted fields have columns after the table's own. */
  stated: Claim[];
  /** The columns that give the number or the price in rows that lack it, in their order. */
  fallbacks: Claim[];
  /** The columns that no option speaks of. */
  open: Column[];
  /** The options leave no room for a further column in the role. */
  isClosed(role: Role, column?: Column): boolean;
}

export function claimOf(column: Column, role: Role): Claim {
  return role === 'price' ? priceClaim(column) : { column, role };
}

export function statedColumns(columns: readonly Column[], options: ReadingOptions): StatedColumns {
  const { map = {}, ignore = [], attributes = [] } = options;
  const headers = columns.map(({ header }) => header);
  const find = columnFinder(headers);
  const claimsOf = (field: string): Claim[] => {
    const column = map[field] ? columns[find(map[field])] : undefined;
    if (!column) return [];
    if (field.startsWith(STOCK_PREFIX))
      return [{ column, role: 'quantity', warehouse: field.slice(STOCK_PREFIX.length) }];
    return [claimOf(column, roleOf(field) as Role)];
  };
  const fields = Object.keys(map);
  const mapped = fields.filter((field) => !isFallback(field)).flatMap(claimsOf);
  // Options come sorted as text, which puts `price:10` before `price:2`.
  const fallbacks = fields
    .filter(isFallback)
    .sort((a, b) => a.length - b.length)
    .flatMap(claimsOf);
  // A column that only lends its text as a number keeps its own role.
  const taken = [...mapped, ...fallbacks.filter(({ role }) => role !== 'sku')];
  const named = new Set([...taken.map(({ column }) => column.at), ...[...ignore, ...attributes].map(find)]);
  // A JSON record may lack the mapped key altogether, and its first fallback then takes that place.
  const movedUp = fields.flatMap((field) =>
    map[field] && claimsOf(field).length === 0 ? (fallbacks.find(({ role }) => role === field) ?? []) : [],
  );
  const unnamed = columns.filter(({ at, isReserved }) => !named.has(at) && !isReserved);
  const places = unnamed.flatMap((column): Claim[] =>
    column.statedWarehouse ? [{ column, role: 'quantity', warehouse: column.statedWarehouse }] : [],
  );
  const extractions = extractionsIn(headers, options);
  const extracted = extractions.map(
    ({ role, column }, at): Claim => ({ role, column: new Column(columns.length + at, column, column, []) }),
  );
  // Bins add up, and so a location beside a mapped bin is one too.
  const isMapped = (role: Role): boolean =>
    map[role] === '' || (role !== 'bin' && [...claimsOf(role), ...movedUp].some((claim) => claim.role === role));
  const mappedRoles = new Set(ROLES.filter(isMapped));
  return {
    stated: [...mapped, ...movedUp, ...(mappedRoles.has('quantity') ? [] : places), ...extracted],
    fallbacks: fallbacks.filter((claim) => !movedUp.includes(claim)),
    open: unnamed.filter(({ statedWarehouse }) => !statedWarehouse),
    isClosed: (role, column) =>
      mappedRoles.has(role) ||
      extractions.some((one) => one.role === role && (one.at === column?.at || !isLinkRole(role))),
  };
}
