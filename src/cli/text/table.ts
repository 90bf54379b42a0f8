import stringWidth from 'string-width';
import { printable } from './printable.ts';

export interface Column<Row> {
  /** A table whose columns have no titles has no header. */
  title?: string;
  cell: (row: Row) => string | null;
  align?: 'right';
  /** Longer text is cut, and ends in an ellipsis. */
  maxWidth?: number;
}

const PLAIN_ASCII = /^[ -~]*$/;
const GRAPHEMES = new Intl.Segmenter();

/** Aligns rows that come in blocks. Columns only ever widen, and one that has been empty so far takes no room. */
export class TextTable<Row> {
  readonly #columns: Column<Row>[];
  readonly #widths: number[];

  constructor(columns: Column<Row>[]) {
    this.#columns = columns;
    this.#widths = columns.map(() => 0);
  }

  format(rows: readonly Row[]): string[] {
    const shownBefore = this.#shownColumns();
    const grid = rows.map((row) =>
      this.#columns.map(({ cell, maxWidth }) => cut(printable(cell(row) ?? ''), maxWidth)),
    );
    for (const cells of grid) this.#widen(cells);

    if (this.#shownColumns() > shownBefore && this.#columns.some(({ title }) => title !== undefined)) {
      const header = this.#columns.map(({ title = '' }, at) => (this.#widths[at] ? title : ''));
      this.#widen(header);
      grid.unshift(header);
    }
    return grid.map((cells) => this.#line(cells));
  }

  #shownColumns(): number {
    return this.#widths.filter((width) => width > 0).length;
  }

  #widen(cells: string[]): void {
    for (const [at, text] of cells.entries()) this.#widths[at] = Math.max(this.#widths[at] ?? 0, widthOf(text));
  }

  #line(cells: string[]): string {
    const padded = cells.flatMap((text, at) => {
      const width = this.#widths[at];
      if (!width) return [];
      const padding = ' '.repeat(width - widthOf(text));
      return this.#columns[at]?.align === 'right' ? padding + text : text + padding;
    });
    return padded.join('  ').trimEnd();
  }
}

export function table<Row>(rows: readonly Row[], columns: Column<Row>[]): string[] {
  return new TextTable(columns).format(rows);
}

/** A table in which each row may have lines of its own, indented below it. */
export function tableWithDetails<Row>(
  rows: readonly Row[],
  columns: Column<Row>[],
  detailsOf: (row: Row) => string[],
): string[] {
  const lines = table(rows, columns);
  const header = lines.splice(0, lines.length - rows.length);
  return [...header, ...rows.flatMap((row, at) => [lines[at] as string, ...indent(detailsOf(row))])];
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => (line === '' ? line : `  ${line}`));
}

function widthOf(text: string): number {
  return PLAIN_ASCII.test(text) ? text.length : stringWidth(text);
}

function cut(text: string, maxWidth: number | undefined): string {
  if (maxWidth === undefined || widthOf(text) <= maxWidth) return text;
  if (PLAIN_ASCII.test(text)) return `${text.slice(0, maxWidth - 1)}…`;
  let kept = '';
  let width = 0;
  for (const { segment } of GRAPHEMES.segment(text)) {
    width += widthOf(segment);
    if (width >= maxWidth) break;
    kept += segment;
  }
  return `${kept}…`;
}
