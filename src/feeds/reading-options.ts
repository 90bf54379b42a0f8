import iconv from 'iconv-lite';
import { PartlineError } from '../model/errors.ts';
import { LIMITS } from '../model/limits.ts';
import { DECIMAL_MARKS } from './cells/decimal.ts';
import { extractionsOf } from './columns/extract.ts';
import { headerKey, isLinkRole, ROLES } from './columns/header-names.ts';
import { CHAIN_ORDERS, FORMATS, type ReadingOptions } from './feed.ts';

/** Checks the options and gives them one spelling and order, since they are part of a feed's digest. */
export function normaliseOptions(given: ReadingOptions): ReadingOptions {
  const { format, encoding, chainOrder, columns, sheet, decimal, dateOrder } = given;
  if (encoding !== undefined && !iconv.encodingExists(encoding)) {
    throw new PartlineError('INVALID_OPTION', `The encoding "${encoding}" is unknown; try utf-8 or windows-1252.`);
  }
  const order = oneOf('chain order', chainOrder ?? 'oldest-first', CHAIN_ORDERS);
  // Defaults are left out, so that a new option changes no digest of a feed that does not use it.
  const options: ReadingOptions = {
    format: format === undefined ? undefined : oneOf('format', format, FORMATS),
    encoding: encoding === undefined ? undefined : headerKey(encoding),
    chainOrder: order === 'oldest-first' ? undefined : order,
    map: byField(given.map, (column) => column.trim()),
    columns: columns?.length ? columns.map((column) => column.trim()) : undefined,
    sheet: sheet?.trim(),
    extract: byField(given.extract, (rule) => rule),
    ignore: columnSet(given.ignore),
    attributes: columnSet(given.attributes),
    prefix: checkPrefix(given.prefix),
    decimal: decimal === undefined ? undefined : oneOf('decimal mark', decimal, DECIMAL_MARKS),
    dateOrder: dateOrder === undefined ? undefined : oneOf('date order', dateOrder, ['dmy', 'mdy']),
  };
  requireSingleUses(options);
  return options;
}

function byField(given: ReadingOptions['map'], spell: (value: string) => string): ReadingOptions['map'] {
  const entries = Object.entries(given ?? {})
    .map(([field, value]) => [oneOf('field', field.trim().toLowerCase(), ROLES), spell(value)] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return entries.length === 0 ? undefined : Object.fromEntries(entries);
}

function columnSet(given: readonly string[] | undefined): string[] | undefined {
  return given?.length ? [...new Set(given.map((column) => column.trim()))].sort() : undefined;
}

function checkPrefix(given: string | undefined): string | undefined {
  const prefix = given?.trimStart();
  if (!prefix) return undefined;
  if (prefix.length < LIMITS.skuLength && !/[\p{Cc}\p{Surrogate}]/u.test(prefix)) return prefix;
  throw new PartlineError('INVALID_OPTION', `A prefix is one line of fewer than ${LIMITS.skuLength} characters.`);
}

function requireSingleUses(options: ReadingOptions): void {
  const { map = {}, ignore = [], attributes = [] } = options;
  const named = [...Object.values(map), ...ignore, ...attributes];
  const twice = named.find((column, at) => named.indexOf(column) < at);
  if (twice !== undefined) {
    throw new PartlineError('INVALID_OPTION', `The column "${twice}" is given two uses; choose one.`);
  }
  const both = extractionsOf(options).find(({ role }) => role in map && !isLinkRole(role));
  if (both) throw new PartlineError('INVALID_OPTION', `The ${both.role} is both mapped and extracted; choose one.`);
}

function oneOf<const Choice extends string>(what: string, given: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((known) => known === given);
  if (choice !== undefined) return choice;
  throw new PartlineError('INVALID_OPTION', `The ${what} "${given}" is unknown; use one of ${choices.join(', ')}.`);
}
