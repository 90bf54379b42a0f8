import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { countOf } from '../format.ts';

export interface Column<Row> {
  title: string;
  cell(row: Row): ComponentChildren;
  /** `minor` columns give way on a narrow screen. */
  look?: 'number' | 'minor' | 'number minor' | 'time';
}

const MOST_ROWS = 1000;

interface TableProps<Row> {
  label: string;
  rows: readonly Row[];
  columns: Column<Row>[];
  /** For cells that hold sentences, which would fit any width at a word a line. */
  isProse?: boolean;
}

export function Table<Row>({ label, rows, columns, isProse }: TableProps<Row>): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const fit = (): void => stackIfTooWide(frame.current as HTMLElement);
    fit();
    addEventListener('resize', fit);
    return () => removeEventListener('resize', fit);
  });
  return (
    <div class="scroller" ref={frame}>
      <table aria-label={label} class={isProse ? 'prose' : undefined}>
        <thead>
          <tr>
            {columns.map(({ title, look }) => (
              <th key={title} class={look} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_ROWS).map((row, at) => (
            <tr key={at}>
              {columns.map(({ title, look, cell }) => (
                <td key={title} class={look} data-title={title}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MOST_ROWS && <p class="quiet">… and {countOf(rows.length - MOST_ROWS, 'more row')}.</p>}
    </div>
  );
}

/** Without the columns that none of the rows fills. */
export function filledColumns<Row>(columns: Column<Row>[], rows: readonly Row[]): Column<Row>[] {
  return columns.filter(({ cell }) => rows.some((row) => cell(row)));
}

/** The edge of the screen must never cut a number into another, so a table that does not fit shows its rows as blocks. */
function stackIfTooWide(frame: HTMLElement): void {
  // Keeps the page from scrolling while the table is measured.
  frame.style.minHeight = `${frame.offsetHeight}px`;
  frame.toggleAttribute('data-stacked', false);
  frame.toggleAttribute('data-stacked', frame.scrollWidth > frame.clientWidth);
  frame.style.minHeight = '';
}
