/** What each column claims to be, by its header and its own values. The others beside it have their say later. */
import { keyOf } from '../../model/keys.ts';
import { numberKindOf } from '../../model/numbers/number-headers.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { asksIfEnded, statusOfAnswer } from '../cells/status.ts';
import { isOwnColumn } from '../own/own-columns.ts';
import {
  arePositions,
  areRepeated,
  areStatusCodes,
  columnOf,
  fits,
  isFlag,
  shareOf,
  type TableSample,
} from './cell-evidence.ts';
import { extractionsIn } from './extract.ts';
import { LOCATION_RANK, type Meaning, meaningsOf, priceUnitIn } from './header-meanings.ts';
import { columnFinder, headerKey, isLinkRole, knownHeader, type Role, roleOf, STOCK_PREFIX } from './header-names.ts';

export interface Column {
  readonly at: number;
  readonly header: string;
  /** No option speaks of it. */
  readonly isOpen: boolean;
  claim: Meaning | undefined;
}

export type Claimant = Column & { claim: Meaning };

/** Columns that their header says nothing of are looked at only so far. */
export const MOST_COLUMNS_JUDGED = 200;
/** How many of a column's cells must fit what its words suggest. */
const LEAST_SHARE = { words: 0.5, hunch: 0.8 };
/** A longer text is the name only for lack of another. */
const LONGEST_NAME = 120;
/** After every other column that may hold the field. */
export const LAST_RANK = 9;

/** The table's own columns, and after them one for each extracted field. */
export function columnsWithClaims(sample: TableSample, options: ReadingOptions): Column[] {
  const { headers } = sample;
  const { map = {}, ignore = [], attributes = [] } = options;
  const extractions = extractionsIn(headers, options);
  const find = columnFinder(headers);
  const withoutRole = new Set([...ignore, ...attributes].map(find));
  const mapped = new Map(
    Object.entries(map).map(([field, name]) => {
      const at = find(name);
      return [at, statedMeaning(field, headers[at] ?? name)] as const;
    }),
  );
  mapped.delete(-1);
  // Bins add up, and a location beside a mapped warehouse is one.
  const mayBeBin = ({ role, rank }: Meaning): boolean =>
    role === 'bin' || (role === 'warehouse' && rank === LOCATION_RANK);
  const mappedRoles = new Set([...mapped.values()].map(({ role }) => role));
  // Each warehouse has a stock column of its own, so mapping one of them does not rule out the others.
  const mappedWithoutWarehouse = new Set(
    [...mapped.values()].flatMap(({ role, warehouse }) => (warehouse ? [] : role)),
  );
  const isTaken = ({ role, warehouse }: Meaning, at: number): boolean =>
    (warehouse ? mappedWithoutWarehouse : mappedRoles).has(role) ||
    extractions.some((other) => other.role === role && (other.at === at || !isLinkRole(role)));
  const columns = headers.map((header, at): Column => {
    const isOpen = !mapped.has(at) && !withoutRole.has(at);
    const claim = isOpen ? claimOf(sample, at, options) : undefined;
    return {
      at,
      header,
      isOpen,
      claim: mapped.get(at) ?? (claim && (mayBeBin(claim) || !isTaken(claim, at)) ? claim : undefined),
    };
  });
  const extracted = extractions.map(({ role, column }, at): Column => {
    return { at: headers.length + at, header: column, isOpen: false, claim: { role, rank: 0, basis: 'option' } };
  });
  return [...columns, ...extracted];
}

export function isGuessed({ basis }: Meaning): boolean {
  return basis === 'words' || basis === 'hunch';
}

function statedMeaning(field: string, header: string): Meaning {
  const stated = { rank: 0, basis: 'option' } as const;
  if (field.startsWith(STOCK_PREFIX))
    return { ...stated, role: 'quantity', warehouse: field.slice(STOCK_PREFIX.length) };
  return { ...stated, role: roleOf(field) as Role, unit: field === 'price' ? priceUnitIn(header) : undefined };
}

function claimOf({ headers, rows }: TableSample, at: number, options: ReadingOptions): Meaning | undefined {
  const header = headers[at] ?? '';
  const kind = numberKindOf(header);
  if (kind) return { role: kind, rank: 0, basis: 'list' };
  const listed = knownHeader(header);
  const isExplained = (): boolean =>
    headers.some(isOwnColumn) || Object.keys(options.value ?? {}).some((key) => key.startsWith('status:'));
  if (listed?.role === 'status' && areStatusCodes(columnOf(rows, at)) && !isExplained()) return undefined;
  if (listed) return listedClaim(header, { ...listed, basis: 'list' }, columnOf(rows, at));
  // Where the header is only being looked for, its words have to do.
  const cells = columnOf(rows, at);
  if (asksIfEnded(header) && shareOf(cells, (cell) => statusOfAnswer(cell) !== undefined) >= LEAST_SHARE.hunch)
    return { role: 'status', rank: LAST_RANK, basis: 'hunch', isDoubtful: true };
  const meaning = meaningsOf(header).find((one) => rows.length === 0 || isConfirmed(one, cells, options));
  const isEssay = meaning?.role === 'name' && shareOf(cells, (cell) => cell.length > LONGEST_NAME) > 0.5;
  return isEssay ? { ...meaning, rank: LAST_RANK } : meaning;
}

function listedClaim(header: string, claim: Meaning, cells: readonly string[]): Meaning | undefined {
  if (isLinkRole(claim.role) && holdsFlags(header, claim.role, cells)) return undefined;
  // "Item" may count the rows, or hold names or categories.
  const isDoubtful = claim.role === 'sku' && claim.rank > 0 && cells.length > 0;
  const hasDigit = (cell: string): boolean => /\d/.test(cell);
  const holdsOther =
    isDoubtful &&
    (arePositions(cells) ||
      shareOf(cells, areRepeated(cells) ? hasDigit : (cell) => fits('sku', cell)) < LEAST_SHARE.words);
  return holdsOther ? { ...claim, rank: LAST_RANK } : claim;
}

function isConfirmed({ role, basis }: Meaning, cells: readonly string[], { value = {} }: ReadingOptions): boolean {
  const isFit = (cell: string): boolean => Object.hasOwn(value, `${role}:${keyOf(cell)}`) || fits(role, cell);
  if (basis === 'list') return true;
  if (basis !== 'hunch') {
    return role === 'sku' || shareOf(cells, () => true) === 0 || shareOf(cells, isFit) >= LEAST_SHARE.words;
  }
  if (role === 'sku' && (arePositions(cells) || areRepeated(cells))) return false;
  // "Available: yes" may as well be a status.
  if (cells.every((cell) => isFlag(cell) && !/\d/.test(cell))) return false;
  return shareOf(cells, isFit) >= LEAST_SHARE.hunch;
}

function holdsFlags(header: string, role: Role, cells: readonly string[]): boolean {
  const [first, ...others] = new Set(cells.map((cell) => cell.toLowerCase()));
  if (first === undefined || !cells.every(isFlag)) return false;
  if (others.length > 0 || first.length > 1) return true;
  // A column that repeats one digit holds blanks or a part number. So does one letter under a header such as "successor".
  return !/\d/.test(first) && headerKey(header) !== role;
}
