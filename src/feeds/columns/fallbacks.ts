/** Where many rows lack a number or a price, other columns may give it. */
import { isBlankMark, quote } from '../cells/cell.ts';
import { currencyOrSignInHeader } from '../cells/currency.ts';
import { type Choice, examplesOf, FEW } from '../questions.ts';
import type { Claim } from './candidate.ts';
import { hasFigure } from './cell-evidence.ts';
import { includesTax, isInCents } from './price-header.ts';
import { type Column, MOST_COLUMNS_JUDGED } from './profile.ts';

type Cells = readonly string[];

/** As much of a proposal as is needed here. */
interface ProposedTable {
  rows: readonly Cells[];
  open: readonly Column[];
  claims: readonly Claim[];
}

/** From this share of the rows on, a gap is no slip. */
const MANY = 0.02;
const MOST_IN_A_HEADING = 3;
const OF_A_PRICE = new Set(
  'price cost rate buyer list selling retail net gross tax money unit per short digits filler unknown'.split(' '),
);

/** A choice that fills the gaps of a column. Only many gaps are a reason to ask. */
type Fallback = Choice & { fillsMany: boolean };

export function fallbackFor({ role, column }: Claim, proposal: ProposedTable): Fallback | undefined {
  if (role === 'sku') return nameFallback(column, proposal);
  return role === 'price' ? priceFallback(column, proposal) : undefined;
}

function nameFallback(sku: Column, proposal: ProposedTable): Fallback | undefined {
  const name = proposal.claims.find(({ role }) => role === 'name')?.column;
  if (!name) return undefined;
  const figures = proposal.claims.flatMap(({ role, column }) =>
    role === 'price' || role === 'quantity' ? column.at : [],
  );
  const choice = { text: `a row without one goes by ${quote(name.name)}`, options: { map: { 'sku:2': name.name } } };
  return ifFilling(choice, (cells) => isUnnumberedPart(cells, sku.at, name.at, figures), proposal);
}

/** The row has a name and no number, and says more than a heading would. `figures` are the columns of price and stock. */
export function isUnnumberedPart(cells: Cells, sku: number, name: number, figures: readonly number[]): boolean {
  if (!isBlankMark(cells[sku]?.trim() || '-') || !cells[name]?.trim()) return false;
  const isFull = cells.filter(Boolean).length > MOST_IN_A_HEADING;
  return figures.length === 0 || isFull || figures.some((at) => /\d/.test(cells[at] ?? ''));
}

/** A column that is filled beside the price too, such as a weight or a list price, says something else. */
function priceFallback(price: Column, proposal: ProposedTable): Fallback | undefined {
  const { rows, open, claims } = proposal;
  const unpriced = rows.filter((cells) => !hasFigure(cells, price.at));
  const read = new Set(claims.flatMap(({ role, column }) => (role === 'price' ? [] : column)));
  const fillsGaps = (other: Column): boolean => {
    const countIn = (some: readonly Cells[]): number => some.filter((cells) => hasFigure(cells, other.at)).length;
    const [inGaps, inAll] = [countIn(unpriced), countIn(rows)];
    const isSecondPrice = other.kinds.has('price') && [...other.kinds].join() === [...price.kinds].join();
    return (
      inGaps > 0 && (isSecondPrice || (2 * inGaps > inAll && 2 * (inAll - inGaps) < rows.length - unpriced.length))
    );
  };
  const others = (unpriced.length <= FEW ? [] : open.slice(0, MOST_COLUMNS_JUDGED)).filter(
    (other) => !read.has(other) && holdsPrices(other) && termsOf(other) === termsOf(price) && fillsGaps(other),
  );
  const isFilled = (cells: Cells): boolean =>
    !hasFigure(cells, price.at) && others.some((one) => hasFigure(cells, one.at));
  const choice = {
    text: `a row without one has that of ${examplesOf(others.map(({ name }) => name))}`,
    options: { map: Object.fromEntries(others.map(({ name }, at) => [`price:${at + 2}`, name])) },
  };
  return ifFilling(choice, isFilled, proposal);
}

function holdsPrices(column: Column): boolean {
  const areCodes = (['lettered', 'barcodes', 'dates'] as const).some((trait) => column.has(trait));
  return [...column.kinds].every((kind) => OF_A_PRICE.has(kind)) && column.has('amounts') && !areCodes;
}

/** A fallback is read under the header of the price's own column, so the two must agree in these. */
function termsOf(column: Column): string {
  return [currencyOrSignInHeader(column.header), includesTax(column), isInCents(column)].join();
}

function ifFilling(choice: Choice, fills: (cells: Cells) => boolean, { rows }: ProposedTable): Fallback | undefined {
  const count = rows.filter(fills).length;
  return count > 0 ? { ...choice, fillsMany: areManyGaps(count, rows.length) } : undefined;
}

export function areManyGaps(gaps: number, rows: number): boolean {
  return gaps > Math.max(FEW, MANY * rows);
}
