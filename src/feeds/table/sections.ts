/** Several tables may stand one below the other, each under a header of its own and with its columns in another order. */
import { claimedRoles } from '../columns/assign-roles.ts';
import type { ColumnPlan } from '../columns/column-plan.ts';
import { headerKey, knownHeader } from '../columns/header-names.ts';

const DIGIT = /\d/;
const FIGURE = /^(?:price(?!_from|_until)|stock|discount|vat|min_|order_multiple)|quantity/;

export class Sections {
  /** The line of the current section's header, if its figures cannot be read exactly. */
  unclearFrom: number | undefined;
  readonly #plan: ColumnPlan;
  readonly #isWorkbook: boolean;
  readonly #priceAt: number;
  /** For each column of the first header, where the current section has it. It is missing while none has moved. */
  #places: number[] | undefined;

  /** A workbook's cells are turned into text by their column, so a figure in another one would be rounded as it is shown. */
  constructor(plan: ColumnPlan, { isWorkbook }: { isWorkbook: boolean }) {
    this.#plan = plan;
    this.#isWorkbook = isWorkbook;
    this.#priceAt = plan.prices[0]?.at ?? plan.sku;
  }

  /** Whether the row is a header. If so, the next rows are read under it. */
  begins(cells: readonly string[], line: number): boolean {
    const { sku, reading } = this.#plan;
    if (sku < 0 || DIGIT.test(cells[sku] ?? '') || DIGIT.test(cells[this.#priceAt] ?? '')) return false;
    if (!cells.some((cell) => knownHeader(cell)?.role === 'sku') || cells.some((cell) => /^\d/.test(cell)))
      return false;
    const roles: (string | undefined)[] = claimedRoles({ headers: cells, rows: [] }, {});
    if (!roles.includes('sku') || !(roles.includes('name') || roles.includes('price'))) return false;
    const keys = cells.map(headerKey);
    const places = reading.map(({ column, field }) => {
      const same = column === '' ? -1 : keys.indexOf(headerKey(column));
      return same >= 0 ? same : roles.indexOf(field);
    });
    // A header in other words may still stand above the same columns, of which another price may seem the better one.
    const hasMoved = reading.some(({ column, field }, at) => {
      const isFound = field === 'price' ? keys.includes(headerKey(column)) : roles.includes(field);
      return isFound && places[at] !== at;
    });
    this.#places = hasMoved ? places : undefined;
    const hasMovedFigure = places.some(
      (place, at) => place >= 0 && place !== at && FIGURE.test(reading[at]?.field ?? ''),
    );
    const isUnclear = places[this.#priceAt] === -1 || (this.#isWorkbook && hasMovedFigure);
    this.unclearFrom = hasMoved && isUnclear ? line : undefined;
    return true;
  }

  /** The row's cells in the order of the first header. */
  aligned(cells: string[]): string[] {
    return this.#places && this.unclearFrom === undefined ? this.#places.map((at) => cells[at] ?? '') : cells;
  }
}
