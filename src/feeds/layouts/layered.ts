import type { ReadingOptions } from '../../model/schemas/index.ts';
import { withChoice } from '../../model/with-choice.ts';
import { normaliseOptions, splitScope } from '../reading-options.ts';
import { columnKey, columnOfRule } from './layout.ts';

/** The upper options win, field by field and column by column. One that is for all sheets wins in each of them. */
export function layered(lower: ReadingOptions, given: ReadingOptions): ReadingOptions {
  const upper = normaliseOptions(given);
  const fields = new Set(Object.keys({ ...upper.map, ...upper.extract }));
  const mapped = Object.entries(upper.map ?? {}).flatMap(([key, column]) => (column ? inScopeOf(key, column) : []));
  const columns = new Set([...mapped, ...(upper.ignore ?? []), ...(upper.attributes ?? [])].map(columnKey));
  const isOpen = (column: string): boolean =>
    ![column, splitScope(column)[1]].some((name) => columns.has(columnKey(name)));
  const openIn = (byField: ReadingOptions['map']): [key: string, value: string][] =>
    Object.entries(byField ?? {}).filter(([key]) => !fields.has(key) && !fields.has(splitScope(key)[1]));
  const skippedBy = new Set(upper.skip?.map((rule) => columnKey(columnOfRule(rule))));
  const rest = {
    ...lower,
    map: Object.fromEntries(openIn(lower.map).filter(([key, column]) => !column || isOpen(inScopeOf(key, column)))),
    extract: Object.fromEntries(openIn(lower.extract)),
    skip: lower.skip?.filter((rule) => !skippedBy.has(columnKey(columnOfRule(rule)))),
    ignore: lower.ignore?.filter(isOpen),
    attributes: lower.attributes?.filter(isOpen),
  };
  // Normalising has left out a blank prefix and the default order of chains, which have to win too.
  return normaliseOptions(withChoice(rest, { ...upper, prefix: given.prefix, chainOrder: given.chainOrder }));
}

function inScopeOf(key: string, column: string): string {
  const [scope] = splitScope(key);
  return scope === '' ? column : `${scope}!${column}`;
}
