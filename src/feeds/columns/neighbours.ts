/** A table's columns side by side, while their claims are settled. What stays in doubt is not read, but suggested. */
import type { FileReading } from '../../model/schemas/index.ts';
import { columnOf, type TableSample } from './cell-evidence.ts';
import { type Claimant, type Column, isGuessed } from './claims.ts';
import type { Meaning } from './header-meanings.ts';
import { fieldOf, isAlsoAttribute, isLinkRole, type Role } from './header-names.ts';

export type Suggestion = NonNullable<FileReading['suggestions']>[number];

/** Of two such columns the first will do, since the other stays an attribute. */
const FIRST_WILL_DO: readonly Role[] = ['name', 'category', 'type', 'warehouse'];

export class Neighbours {
  readonly rows: TableSample['rows'];
  readonly columns: readonly Column[];
  readonly suggestions: Suggestion[] = [];
  /** A column that may hold stock, or price breaks. */
  doubtfulQuantity: Column | undefined;
  /** A bare "Quantity" that is read as stock, though later rows may yet show breaks. */
  bareQuantity: Column | undefined;

  constructor(rows: TableSample['rows'], columns: readonly Column[]) {
    this.rows = rows;
    this.columns = columns;
  }

  /** The columns that are read as a field, though a person might choose another. */
  get guesses(): Suggestion[] {
    return this.columns.flatMap(({ claim, header }) =>
      claim?.isDoubtful ? { field: fieldOf(claim), column: header } : [],
    );
  }

  of(role: Role): Claimant[] {
    return this.columns.filter((column): column is Claimant => column.claim?.role === role);
  }

  has(role: Role): boolean {
    return this.columns.some(({ claim }) => claim?.role === role);
  }

  /** Those that are not blank. */
  cells({ at }: Column): string[] {
    return columnOf(this.rows, at);
  }

  /** A claim that an option has made stays. */
  drop(isDropped: (claim: Meaning, column: Column) => boolean): void {
    for (const column of this.columns) {
      if (column.claim && column.isOpen && isDropped(column.claim, column)) column.claim = undefined;
    }
  }

  suggest(role: Role, columns: readonly Column[]): void {
    for (const { claim, header } of columns) {
      this.suggestions.push({ field: fieldOf({ role, warehouse: claim?.warehouse }), column: header });
    }
  }

  /** Listed headers that tie are left for the caller to ask about. Those known only by their words give way. */
  keepBest(role: Role, rivals = this.of(role)): void {
    if (rivals.length < 2) return;
    let best = bestOf(rivals);
    const areGuessed = best.every(({ claim }) => isGuessed(claim));
    if (isAlsoAttribute(role) || (areGuessed && FIRST_WILL_DO.includes(role))) best = best.slice(0, 1);
    const isTied = best.length > 1 && areGuessed && role !== 'sku' && !isLinkRole(role);
    if (isTied) this.suggest(role, best);
    const kept = new Set<Column>(isTied ? rivals.filter(({ claim }) => !isGuessed(claim)) : best);
    for (const column of rivals as Column[]) if (!kept.has(column)) column.claim = undefined;
    if (isTied) this.keepBest(role, [...kept] as Claimant[]);
  }
}

/** Those of the first rank among them. */
export function bestOf(rivals: readonly Claimant[]): Claimant[] {
  const least = rivals.reduce((rank, { claim }) => Math.min(rank, claim.rank), Infinity);
  return rivals.filter(({ claim }) => claim.rank === least);
}
