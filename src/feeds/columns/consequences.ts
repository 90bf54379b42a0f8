/**
 * Questions about values are asked of the columns that are proposed. Another column may raise new ones, so its choice says
 * how those are settled, and the user is spared a second round.
 */
import { keyOf } from '../../model/keys.ts';
import { groupBy } from '../../model/lists.ts';
import { isPrintable } from '../../model/text.ts';
import { HEAD_LENGTH } from '../input/text-file.ts';
import { withoutPlaceholders } from '../placeholders.ts';
import { type Choice, examplesOf, FEW, LAST_ROW } from '../questions.ts';
import type { Claim } from './candidate.ts';
import { countPairs, fits, hasFigure, isZero, LONG_SAMPLE, type TableSample } from './cell-evidence.ts';
import type { Role } from './header-names.ts';
import type { Column } from './profile.ts';
import { columnFor, type Proposal } from './proposal.ts';

export const NO_PRICE: Choice = { text: '0 is no price', options: { value: { 'price:0': '(none)' } } };
const NO_HEADINGS: Choice = { text: 'rows like headings are left out', options: { headings: 'skip' } };
const ALL_PARTS: Choice = { text: 'rows without figures are parts', options: { headings: 'keep' } };
const COMPARED: Role[] = ['name', 'price', 'quantity'];

/** With `mayAddRows`, the choice also fills the column's gaps from others, whose values may raise any question. */
export function consequencesOf({ column, role }: Claim, proposal: Proposal, { mayAddRows = false } = {}): Choice[] {
  const { rows, options, hasLoneCells } = proposal;
  const atOf = (its: Role): number => (its === role ? column.at : (columnFor(its, proposal)?.at ?? -1));
  const [sku, hasUnseenRows] = [atOf('sku'), mayAddRows || mayGoOn(rows)];
  const numbered = rows.filter((cells) => cells[sku]?.trim());
  const differsWithinSku = (its: Role): boolean =>
    (role === 'sku' || role === its) && countPairs(numbered, sku, atOf(its)) > countPairs(numbered, sku, sku) + FEW;
  const price = atOf('price');
  const figures = [price, atOf('quantity')].filter((at) => at >= 0);
  const lacksFigures = (cells: readonly string[]): boolean =>
    figures.length > 0 && !figures.some((at) => hasFigure(cells, at));

  const consequences: Choice[] = [];
  const mayRepeat =
    mayAddRows || ((role === 'sku' || role === 'quantity') && hasUnseenRows) || COMPARED.some(differsWithinSku);
  if (!options.repeats && mayRepeat) {
    const bySku = [...groupBy(numbered, (cells) => cells[sku]?.trim() ?? '')];
    const nameCounts = bySku.map(([number, its]) => [number, countPairs(its, sku, atOf('name'))] as const);
    consequences.push(LAST_ROW, ...withoutPlaceholders(nameCounts));
  }
  if (role === 'price' && options.value?.['price:0'] === undefined && (hasUnseenRows || column.cells.some(isZero))) {
    consequences.push(NO_PRICE);
  }
  if (role === 'price') consequences.push(...wordsAsNoPrice(column, options));
  // A heading is told by its number, and by its lack of figures.
  const tellsHeadings = role === 'sku' || figures.includes(column.at);
  // A stock report heads each group with its name and its total.
  const isGroupHead = (cells: readonly string[]): boolean =>
    price >= 0 && !cells[sku] && !cells[price] && cells.filter(Boolean).length <= 2;
  const hasHeadings = hasLoneCells || (mayAddRows && role === 'sku' && rows.filter(isGroupHead).length > FEW);
  if (!options.headings && tellsHeadings && (hasHeadings || hasUnseenRows || numbered.some(lacksFigures))) {
    consequences.push(hasHeadings ? NO_HEADINGS : ALL_PARTS);
  }
  return consequences;
}

function wordsAsNoPrice({ cells }: Column, { value = {} }: Proposal['options']): Choice[] {
  const unknown = cells.filter((cell) => !/[\d=]/.test(cell) && isPrintable(cell));
  const words = [...groupBy(unknown, keyOf)].flatMap(([word, its]) =>
    its.length >= FEW && !fits('price', word) && !(`price:${word}` in value) ? word : [],
  );
  if (words.length === 0 || words.length > FEW) return [];
  const meanings = Object.fromEntries(words.map((word) => [`price:${word}`, '(none)']));
  return [{ text: `${examplesOf(words)} is no price`, options: { value: meanings } }];
}

/** A sample of long rows ends early. */
function mayGoOn(rows: TableSample['rows']): boolean {
  return (
    rows.length >= LONG_SAMPLE || rows.reduce((length, cells) => length + cells.join().length, 0) >= HEAD_LENGTH / 2
  );
}
