/** Price lists part their rows into sections, under headings such as "Water pumps". */
import { columnOf } from '../columns/cell-evidence.ts';
import type { ColumnPlan } from '../columns/column-plan.ts';
import type { Table } from './table.ts';

/** No part number has one, but "2. Pumps" and "Price list 2024" do. */
export const WORD_OF_ITS_OWN = /(?:^|\s)\p{L}{4,}[:,.]?(?:\s|$)/u;
const WORDS_WITHOUT_A_DIGIT = /^(?=\D*$).*(?:\p{L}{4}|\p{Lu}\p{Ll}{2})/u;
const LONGEST = 1000;

/** Tells a heading: one text alone in its row, which is no part number as the table's other rows have them. */
export function headingTest(
  { headers, rows }: Table,
  plan: ColumnPlan,
  numberAt: number,
): (cells: readonly string[]) => boolean {
  const isWords = (text: string): boolean =>
    [WORDS_WITHOUT_A_DIGIT, WORD_OF_ITS_OWN].some((words) => words.test(text.slice(0, LONGEST)));
  // A label, such as "Legend:", has more text beside it.
  const textAt = (cells: readonly string[]): number => (cells[numberAt]?.at(-1) === ':' ? numberAt : loneCellIn(cells));
  const numbers = columnOf(
    rows.filter((cells) => textAt(cells) < 0),
    numberAt,
  );
  const areUnlikeWords = numbers.length > 0 && 20 * numbers.filter(isWords).length <= numbers.length;
  const links = [...plan.chains, ...plan.predecessors, ...plan.successors];
  return (cells) => {
    const at = textAt(cells);
    if (at < 0 || at >= headers.length) return false;
    const text = cells[at]?.trim() ?? '';
    if (at === numberAt) return areUnlikeWords && isWords(text);
    // In a table of two columns, a name alone is as likely a part that lacks its number.
    return headers.length > 2 && !links.includes(at) && (isWords(text) || /^\p{L}{3}$/u.test(text));
  };
}

/** The position of the only text in a row, which a merged cell may repeat all the way; or -1. */
function loneCellIn(cells: readonly string[]): number {
  let found = -1;
  for (let at = 0; at < cells.length; at++) {
    if (cells[at] === '') continue;
    if (found >= 0)
      return cells.length > 2 && cells[at] === cells[0] && cells.every((cell) => cell === cells[0]) ? 0 : -1;
    found = at;
  }
  return found;
}
