import type { ComponentChildren, JSX } from 'preact';
import { countOf } from '../format.ts';

export interface Column<Row> {
  title: string;
  cell(row: Row): ComponentChildren;
  /** `minor` columns give way on a narrow screen. */
  look?: 'number' | 'minor' | 'number minor' | 'time';
}

const MOST_ROWS = 1000;

export function Table<Row>({
  label,
  rows,
  columns,
}: {
  label: string;
  rows: readonly Row[];
  columns: Column<Row>[];
}): JSX.Element {
  return (
    <div class="scroller">
      <table aria-label={label}>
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
                <td key={title} class={look}>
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
