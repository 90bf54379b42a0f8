import type { ReadingOptions } from '../model/schemas/index.ts';
import { withChoice } from '../model/with-choice.ts';
import { columnKey, columnOfRule, filtered, inScope, splitScope } from './reading-options.ts';

/**
 * Lays one set of options over another: flags over a profile, given options over saved ones, a sheet's over the feed's.
 * The upper ones win for each field and each column that they name. One that is for all sheets wins in each of them.
 */
export function overlaid<Options extends ReadingOptions>(lower: Options, upper: ReadingOptions): Options {
  const { map = {}, extract, ignore = [], attributes = [], skip = [] } = upper;
  const mapped = Object.entries(map).flatMap(([key, column]) => (column ? inScope(splitScope(key)[0], column) : []));
  const isOpenField = notAmong(Object.keys({ ...map, ...extract }));
  const isOpenColumn = notAmong([...mapped, ...ignore, ...attributes]);
  const isOpenToSkip = notAmong(skip.map(columnOfRule));
  const kept = {
    ...lower,
    map: filtered(lower.map, (column, key) => isOpenField(key) && isOpenColumn(inScope(splitScope(key)[0], column))),
    extract: filtered(lower.extract, (_, key) => isOpenField(key)),
    ignore: lower.ignore?.filter(isOpenColumn),
    attributes: lower.attributes?.filter(isOpenColumn),
    skip: lower.skip?.filter((rule) => isOpenToSkip(columnOfRule(rule))),
  };
  return withChoice(kept, upper);
}

/** Tests that a name is none of these, either with its scope or without. */
function notAmong(names: readonly string[]): (name: string) => boolean {
  const keys = new Set(names.map(columnKey));
  return (name) => !keys.has(columnKey(name)) && !keys.has(columnKey(splitScope(name)[1]));
}
