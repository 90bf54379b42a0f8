import iconv from 'iconv-lite';
import { PartlineError } from '../model/errors.ts';
import { headerKey, ROLES } from './columns/header-names.ts';
import type { ReadingOptions } from './feed.ts';

/** Checks the options and gives them one spelling and order, since they are part of a feed's digest. */
export function normaliseOptions({
  format,
  encoding,
  chainOrder,
  map,
  columns,
  sheet,
}: ReadingOptions): ReadingOptions {
  if (encoding !== undefined && !iconv.encodingExists(encoding)) {
    throw new PartlineError('INVALID_OPTION', `The encoding "${encoding}" is unknown; try utf-8 or windows-1252.`);
  }
  const mapped = Object.entries(map ?? {})
    .map(([field, column]) => [oneOf('field', field.trim().toLowerCase(), ROLES), column.trim()] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  if (new Set(mapped.map(([, column]) => column)).size < mapped.length) {
    throw new PartlineError('INVALID_OPTION', 'Two fields are mapped to one column; give each a column of its own.');
  }
  const order = oneOf('chain order', chainOrder ?? 'oldest-first', ['oldest-first', 'newest-first']);
  // Defaults are left out, so that a new option changes no digest of a feed that does not use it.
  return {
    format:
      format === undefined ? undefined : oneOf('format', format, ['csv', 'tsv', 'jsonl', 'json', 'xlsx', 'bmecat']),
    encoding: encoding === undefined ? undefined : headerKey(encoding),
    chainOrder: order === 'oldest-first' ? undefined : order,
    map: mapped.length === 0 ? undefined : Object.fromEntries(mapped),
    columns: columns?.length ? columns.map((column) => column.trim()) : undefined,
    sheet: sheet?.trim(),
  };
}

function oneOf<const Choice extends string>(what: string, given: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((known) => known === given);
  if (choice !== undefined) return choice;
  throw new PartlineError('INVALID_OPTION', `The ${what} "${given}" is unknown; use one of ${choices.join(', ')}.`);
}
