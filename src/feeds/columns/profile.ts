/** What each column shows by itself: the words of its header, and the traits of its first cells. */
import { numberKindOf } from '../../model/numbers/number-headers.ts';
import { isBlankMark, isFormulaError } from '../cells/cell.ts';
import { ATTRIBUTE_PREFIX, isOwnColumn } from '../own/own-columns.ts';
import { columnOf, shareOf, type TableSample, TRAITS, type Trait } from './cell-evidence.ts';
import { columnNames, type KnownHeader, knownHeader, type Role, STOCK_PREFIX } from './header-names.ts';
import { isGerman, type Word, wordsIn } from './header-words.ts';

/** Beyond so many columns, only those with a known word in their header are looked at. */
export const MOST_COLUMNS_JUDGED = 200;

/** A cell that does not fit costs an exception, so only some are tried, from all over the sample. */
const CELLS_TRIED = 40;

/** Power BI puts a table's name around each header: `Parts[Price]`. */
const IN_A_TABLE = /^[^[]+\[(.+)\]$/;

/** What all headers of a table show together. */
interface HeaderStyle {
  isInGerman?: boolean;
  namesTable?: boolean;
}

export class Column {
  readonly at: number;
  readonly header: string;
  /** What options call it. */
  readonly name: string;
  readonly listed: KnownHeader | undefined;
  readonly words: readonly Word[];
  /** The kinds of its words. For a listed header of other numbers, it is their kind, such as `ean`. */
  readonly kinds: ReadonlySet<string>;
  readonly #rows: TableSample['rows'];
  readonly #traits = new Map<Trait, boolean>();
  readonly #fitting = new Map<Role, number>();
  #cells: string[] | undefined;

  constructor(at: number, header: string, name: string, rows: TableSample['rows'], style: HeaderStyle = {}) {
    const text = style.namesTable ? header.replace(IN_A_TABLE, '$1') : header;
    const numberKind = numberKindOf(text);
    this.at = at;
    this.header = header;
    this.name = name;
    this.listed = numberKind ? { role: numberKind, score: 1 } : knownHeader(text);
    this.words = wordsIn(text, style.isInGerman);
    const kinds = numberKind ? [numberKind] : isNameless(header) ? [] : this.words.map(({ kind }) => kind);
    this.kinds = new Set(kinds.some((kind) => kind !== 'filler' && kind !== 'short') ? kinds : ['unknown']);
    this.#rows = rows;
  }

  /** Those that say something. */
  get cells(): string[] {
    this.#cells ??= columnOf(this.#rows, this.at).filter((cell) => !isBlankMark(cell) && !isFormulaError(cell));
    return this.#cells;
  }

  /** A header that is only being looked for has no rows under it yet, and so no traits. */
  has(trait: Trait): boolean {
    const has = this.#traits.get(trait) ?? (this.#rows.length > 0 && TRAITS[trait](this.cells, this.#rows.length));
    this.#traits.set(trait, has);
    return has;
  }

  /** The share of its cells that pass a test. The test must be the same for one role. */
  shareFitting(role: Role, fits: (cell: string) => boolean): number {
    const step = Math.ceil(this.cells.length / CELLS_TRIED);
    const share =
      this.#fitting.get(role) ??
      shareOf(
        this.cells.filter((_, at) => at % step === 0),
        fits,
      );
    this.#fitting.set(role, share);
    return share;
  }

  get hasKnownWords(): boolean {
    return this.listed !== undefined || [...this.kinds].some((kind) => kind !== 'unknown' && kind !== 'digits');
  }

  /** The warehouse in a header such as `stock:Berlin`. */
  get statedWarehouse(): string | undefined {
    const isStated = this.header.toLowerCase().startsWith(STOCK_PREFIX);
    return (isStated && this.header.slice(STOCK_PREFIX.length).trim()) || undefined;
  }

  /** Partline's own columns never hold a field. */
  get isReserved(): boolean {
    return this.header.startsWith(ATTRIBUTE_PREFIX) || isOwnColumn(this.header);
  }
}

export function profilesOf(sample: TableSample): Column[] {
  const rows = withoutHeadings(sample);
  const headers = namedHeaders(sample);
  const names = columnNames(headers);
  const style = { isInGerman: isGerman(headers), namesTable: headers.every((header) => IN_A_TABLE.test(header)) };
  return headers.map((header, at) => new Column(at, header, names[at] as string, rows, style));
}

/** A column with values and no header is called by its place. */
export function namedHeaders({ headers, rows }: TableSample): string[] {
  return headers.map((header, at) => (header === '' && columnOf(rows, at).length > 0 ? `column ${at + 1}` : header));
}

export function isNameless(header: string): boolean {
  return /^(?:column \d+)?$/.test(header);
}

/** A heading, or the header again, says nothing of the column that it stands in. */
export function withoutHeadings({ headers, rows }: TableSample): TableSample['rows'] {
  const isData = (cells: readonly string[]): boolean =>
    cells.filter((cell) => cell.trim() !== '').length > 1 && !headers.every((header, at) => cells[at] === header);
  const data = rows.filter(isData);
  return data.length > 0 ? data : rows;
}
