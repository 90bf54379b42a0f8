import { rounded } from './figure.ts';
import type { Column } from './table.ts';

export interface Bar {
  /** That of its figure. */
  label: string;
  isPartline: boolean;
}

const WIDTH = 760;
const MARGIN = 20;
const BARS_AT = 300;
const LONGEST_BAR = 380;
const LINE = 24;
/** It has its own background, since a page's theme need not be the one that an image is told of. */
const STYLE = `
  svg { --paper: #fff; --ink: #1f2328; --ours: #0969da; --other: #8c959f; font: 13px system-ui, sans-serif }
  @media (prefers-color-scheme: dark) { svg { --paper: #0d1117; --ink: #e6edf3; --ours: #4493f8; --other: #6e7681 } }
  text { fill: var(--ink) }
  .heading { font-weight: 600; font-size: 14px }
  .paper { fill: var(--paper) } .ours { fill: var(--ours) } .other { fill: var(--other) }`;

/** A group of bars for each store, all on one scale. */
export function barChart(title: string, bars: Bar[], columns: Column[]): string {
  const valueIn = ({ figures }: Column, { label }: Bar): number =>
    Number(figures.find((figure) => figure.label === label)?.value);
  const largest = Math.max(...columns.flatMap((column) => bars.map((bar) => valueIn(column, bar))));

  let y = MARGIN + LINE / 2;
  const shapes = [`<text class="heading" x="${MARGIN}" y="${y}">${title}</text>`];
  for (const column of columns) {
    y += 1.5 * LINE;
    shapes.push(`<text class="heading" x="${MARGIN}" y="${y}">${column.store}</text>`);
    for (const bar of bars) {
      y += LINE;
      const value = valueIn(column, bar);
      const length = Math.ceil((LONGEST_BAR * value) / largest);
      shapes.push(
        `<text x="${MARGIN}" y="${y}">${bar.label.replaceAll('`', '')}</text>`,
        `<rect class="${bar.isPartline ? 'ours' : 'other'}" x="${BARS_AT}" y="${y - 13}" width="${length}" height="17"/>`,
        `<text x="${BARS_AT + length + 6}" y="${y}">${rounded(value)}</text>`,
      );
    }
  }
  const height = y + MARGIN;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}">
<title>${title}</title>
<style>${STYLE}
</style>
<rect class="paper" width="${WIDTH}" height="${height}" rx="6"/>
${shapes.join('\n')}
</svg>
`;
}
