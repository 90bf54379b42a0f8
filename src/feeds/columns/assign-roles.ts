import { PartlineError } from '../../model/errors.ts';
import { numberKindOf } from '../../model/number-headers.ts';
import { isNumberKind } from '../../model/numbers.ts';
import type { Place } from '../../model/row.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { extractionsIn, extractionsOf } from './extract.ts';
import {
  findColumn,
  headerKey,
  isAlsoAttribute,
  isLinkRole,
  isTermRole,
  type KnownHeader,
  knownHeader,
  ROLES,
  type Role,
} from './header-names.ts';

/** A header, and the first rows under it. */
export interface TableSample {
  headers: readonly string[];
  rows: readonly (readonly string[])[];
}

export type Roles = (Role | undefined)[];

const FLAG = /^(?:[ynj01]|yes|no|true|false|ja|nein|tak|nie)$/i;

/**
 * Every role that an option or a header suggests, with those of extracted fields after the table's own columns.
 * Several columns may still claim one role.
 */
export function claimedRoles({ headers, rows }: TableSample, options: ReadingOptions): Roles {
  const { map = {}, ignore = [], attributes = [] } = options;
  const extractions = extractionsIn(headers, options);
  const withoutRole = [...ignore, ...attributes].map((name) => findColumn(headers, name));
  const roles: Roles = headers.map(() => undefined);
  for (const role of ROLES) {
    const at = map[role] === undefined ? -1 : findColumn(headers, map[role]);
    if (at >= 0) roles[at] = role;
  }
  const mapped = new Set(roles);
  const known = headers.map((header, at) => {
    const found = roles[at] === undefined && !withoutRole.includes(at) ? meaningOf(header) : undefined;
    if (found === undefined || mapped.has(found.role)) return undefined;
    const isExtracted = extractions.some(
      ({ role, at: from }) => role === found.role && (from === at || !isLinkRole(role)),
    );
    if (isExtracted) return undefined;
    return isLinkRole(found.role) && holdsFlags(header, found.role, columnOf(rows, at)) ? undefined : found;
  });
  const extracted = extractions.map(({ role }) => role);
  const present = new Set([...mapped, ...extracted, ...known.map((found) => found?.role)]);
  const claimed = known.map((found, at) => {
    if (found === undefined) return roles[at];
    if (isNumberKind(found.role)) return found.role;
    const isBare = ['old', 'new'].includes(headerKey(headers[at] ?? ''));
    if (isBare && !(present.has('predecessor') && present.has('successor'))) return undefined;
    // Beside a price, "Valid From" is more likely the price's.
    if (isTermRole(found.role) && found.rank > 0 && present.has('price')) return undefined;
    // Of two such columns the first will do, since neither is lost.
    const isBetter = (other: typeof found | undefined, place: number): boolean =>
      other?.role === found.role &&
      (other.rank < found.rank || (other.rank === found.rank && place < at && isAlsoAttribute(found.role)));
    return known.some(isBetter) ? undefined : found.role;
  });
  return [...claimed, ...extracted];
}

function meaningOf(header: string): KnownHeader | undefined {
  const kind = numberKindOf(header);
  return kind ? { role: kind, rank: 0 } : knownHeader(header);
}

/** Each column that the options name, with words for a message that say what they do with it. */
export function namedColumns(options: ReadingOptions): (readonly [use: string, column: string])[] {
  const { map = {}, ignore = [], attributes = [] } = options;
  return [
    ...Object.entries(map).map(([field, column]) => [`read as ${field}`, column] as const),
    ...extractionsOf(options).map(({ role, column }) => [`extract the ${role} from`, column] as const),
    ...ignore.map((column) => ['ignore', column] as const),
    ...attributes.map((column) => ['keep as an attribute', column] as const),
  ];
}

/** Columns of links or of other numbers add up. For any other role, a choice between two columns is the user's. */
export function requireSingleClaims(
  headers: readonly string[],
  roles: readonly (string | undefined)[],
  place: Place,
): void {
  for (const role of ROLES) {
    const rivals = headers.filter((_, at) => roles[at] === role).map((header) => `"${header}"`);
    if (rivals.length < 2 || isLinkRole(role) || isNumberKind(role)) continue;
    const what = role === 'sku' ? 'SKU' : role;
    const message = `Which column is the ${what}, ${rivals.join(' or ')}? Choose with \`map\` ${role}=<column>.`;
    throw new PartlineError('FEED_AMBIGUOUS', message, { ...place, option: 'map' });
  }
}

export function isUsable(roles: Roles): boolean {
  const has = (role: Role): boolean => roles.includes(role);
  return has('sku') || has('chain') || (has('predecessor') && has('successor'));
}

export function noUsableColumn(file: string, headers: readonly string[]): PartlineError {
  const shown = headers.slice(0, 12).map((header) => JSON.stringify(header.slice(0, 40)));
  const message = `No column holds part numbers (found ${shown.join(', ')}); add a header such as "sku", or name the column with \`map\` sku=<column>.`;
  return new PartlineError('FEED_UNUSABLE', message, { file, option: 'map' });
}

/** The cells of a column that are not blank. */
export function columnOf(rows: TableSample['rows'], at: number): string[] {
  return rows.map((row) => row[at]?.trim() ?? '').filter((cell) => cell !== '');
}

export function isFlag(cell: string): boolean {
  return FLAG.test(cell);
}

function holdsFlags(header: string, role: Role, cells: readonly string[]): boolean {
  const [first, ...others] = new Set(cells.map((cell) => cell.toLowerCase()));
  if (first === undefined || !cells.every(isFlag)) return false;
  if (others.length > 0 || first.length > 1) return true;
  // A column that repeats one digit holds blanks or a part number. So does one letter under a header such as "successor".
  return !/\d/.test(first) && headerKey(header) !== role;
}
