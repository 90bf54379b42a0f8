/** Many lists have no column for successors, but say "replaced by K8" among their notes. */
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { REPLACED_BY } from '../cells/link-cell.ts';
import { columnOf, type TableSample } from './cell-evidence.ts';
import { MOST_COLUMNS_JUDGED } from './claims.ts';
import type { ColumnPlan } from './column-plan.ts';
import { columnFinder } from './header-names.ts';

const NUMBER = '[\\w./-]{0,40}\\d(?:[\\w./-]{0,40}\\w)?';
/** The whole cell says only this. It is also a pattern for RE2. */
const NOTE = `^(?:${REPLACED_BY}):? +(${NUMBER}(?:(?: \\+|,) ${NUMBER})*)\\.?$`;
const IS_NOTE = new RegExp(NOTE, 'iu');
const LONGEST = 200;

/** The rule for `extract` that reads them, where one column has such notes and no option speaks of it. */
export function notedSuccessors(
  { headers, rows }: TableSample,
  plan: ColumnPlan,
  { attributes = [], extract = {} }: ReadingOptions,
): { column: string; rule: string } | undefined {
  if (plan.isExport || plan.successors.length + plan.chains.length > 0 || 'successor' in extract) return undefined;
  const kept = new Set(attributes.map(columnFinder(headers)));
  const [notes, others] = plan.attributes
    .slice(0, MOST_COLUMNS_JUDGED)
    .filter(({ name, at }) => name === headers[at] && !name.includes(':') && !kept.has(at))
    .filter(({ at }) => columnOf(rows, at).some((cell) => cell.length <= LONGEST && IS_NOTE.test(cell)));
  return notes && !others ? { column: notes.name, rule: `${notes.name}:${NOTE}` } : undefined;
}
