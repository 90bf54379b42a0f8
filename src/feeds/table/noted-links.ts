/** Many lists have no column for links, but say "replaced by K8" among their notes. */
import { RE2JS } from 're2js';
import type { Question, ReadingOptions } from '../../model/schemas/index.ts';
import { quote } from '../cells/cell.ts';
import { LEAD_WORDS, REMARK_IN_BRACKETS, REPLACED_BY } from '../cells/link-cell.ts';
import { columnOf, type TableSample } from '../columns/cell-evidence.ts';
import type { ColumnPlan } from '../columns/column-plan.ts';
import { columnFinder } from '../columns/header-names.ts';
import { examplesOf } from '../questions.ts';

// These patterns also serve as rules for `extract`, so they keep to what RE2 can do.
const NUMBER = '[\\w./-]{0,40}\\d(?:[\\w./-]{0,40}\\w)?';
const AND_OR = '(?:,| [+/]| or| oder| lub) ';
const REMARKED = `${NUMBER}(?: ${REMARK_IN_BRACKETS})?`;
const PLAIN_NOTE = `^(?:${REPLACED_BY}):? +(${REMARKED}(?:${AND_OR}${REMARKED})*)\\.?$`;
const IS_PLAIN_NOTE = new RegExp(PLAIN_NOTE, 'iu');
const HINTS = (['successor', 'predecessor'] as const).map(
  (role) => [role, new RegExp(`(?<!\\p{L})(${LEAD_WORDS[role]}):? +(${NUMBER})`, 'iu')] as const,
);
const LONGEST = 200;
const MOST_COLUMNS = 100;

interface NotedLinks {
  /** The rule for `extract`, where one column has notes that say nothing but "replaced by K8". */
  plain?: { column: string; rule: string } | undefined;
  /** About notes that may name links too. */
  questions: Question[];
}

export function notedLinks({ headers, rows }: TableSample, plan: ColumnPlan, options: ReadingOptions): NotedLinks {
  const { attributes = [], extract = {}, map = {} } = options;
  if (plan.sku < 0 || plan.successors.length + plan.chains.length > 0 || 'successor' in extract)
    return { questions: [] };
  const kept = new Set(attributes.map(columnFinder(headers)));
  const columns = [...plan.attributes.slice(0, MOST_COLUMNS), ...plan.fields.filter(({ field }) => field === 'name')]
    .filter(({ at }) => !kept.has(at) && /^[^:]+$/.test(plan.reading[at]?.column ?? ':'))
    .map(({ at }) => {
      const { column = '', field } = plan.reading[at] ?? {};
      const cells = columnOf(rows, at).filter((cell) => cell.length <= LONGEST && cell.includes(' '));
      return {
        column,
        cells,
        plainCount: field === 'name' ? 0 : cells.filter((cell) => IS_PLAIN_NOTE.test(cell)).length,
      };
    });
  const [noted, rival] = columns.filter(({ plainCount }) => plainCount > 0);
  const plain = noted && !rival ? { column: noted.column, rule: `${noted.column}:${PLAIN_NOTE}` } : undefined;

  // "Use 2 per pump" names no part, so the number must be written like one of the list's own.
  const shapes = new Set(columnOf(rows, plan.sku).map(shapeOf));
  const questions = HINTS.flatMap(([role, hint]): Question[] => {
    if (role in map || (role === 'predecessor' && plan.predecessors.length > 0)) return [];
    const read = role === 'successor' ? plain : undefined;
    const choices = columns.flatMap(({ column, cells, plainCount }) => {
      const isRead = column === read?.column;
      const unread = cells.filter(
        (cell) => shapes.has(shapeOf(hint.exec(cell)?.[2] ?? '')) && !(isRead && IS_PLAIN_NOTE.test(cell)),
      );
      if (unread.length <= (isRead ? plainCount / 50 : 0)) return [];
      const leads = new Set(unread.map((cell) => RE2JS.quote(hint.exec(cell)?.[1]?.toLowerCase() ?? '')));
      if (isRead) leads.add(REPLACED_BY);
      const rule = `${column}:(?:^|\\PL)(?:${[...leads].join('|')}):? +(${NUMBER}(?:${AND_OR}${NUMBER})*)`;
      return {
        text: `Yes, those under ${quote(column)}: ${examplesOf(unread)}`,
        options: { extract: { [role]: rule } },
      };
    });
    const no = read
      ? { text: 'Only those that say nothing but "replaced by"', options: { extract: { [role]: read.rule } } }
      : { text: 'No, they are only text', options: { map: { [role]: '' } } };
    const text = `Do notes name the part that ${role === 'successor' ? 'replaces this one' : 'this one replaces'}?`;
    return choices.length > 0 ? [{ about: 'values', text, choices: [...choices, no] }] : [];
  });
  return { plain, questions };
}

function shapeOf(number: string): string {
  return number.replace(/\p{L}/gu, 'A').replace(/\d/g, '9');
}
