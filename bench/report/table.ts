import { type Figure, isMet, rounded } from './figure.ts';

/** What one suite measured on one store. */
export interface Column {
  store: string;
  version: string;
  figures: Figure[];
}

/** Markdown, padded so that it also reads in a terminal. */
export function tableOf(columns: Column[]): string {
  const header = ['Work', ...columns.map(({ store }) => store), 'Target'];
  const rows = (columns[0]?.figures ?? []).map(({ label }, at) => {
    const figures = columns.map((column) => column.figures[at] as Figure);
    return [label, ...figures.map(cellOf), targetsOf(figures)];
  });
  const hasTargets = rows.some((row) => row.at(-1));
  const widths = header
    .slice(0, hasTargets ? undefined : -1)
    .map((title, at) => Math.max(title.length, ...rows.map((row) => row[at]?.length ?? 0)));
  const line = (cells: string[]): string => `| ${widths.map((width, at) => cells[at]?.padEnd(width)).join(' | ')} |`;
  return [header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

/** The least and the greatest of a figure over the stores; with `below`, of one so many rows under it. */
export function spanOf(columns: Column[], label: string, below = 0): string {
  const values = columns.map(({ figures }) =>
    Number(figures[figures.findIndex((one) => one.label === label) + below]?.value),
  );
  return [...new Set([Math.min(...values), Math.max(...values)].map(rounded))].join(' to ');
}

function cellOf({ value, unit, target }: Figure): string {
  if (typeof value === 'string') return value;
  const verdict = target ? (isMet(value, target) ? ', met' : ', **missed**') : '';
  return withUnit(value, unit) + verdict;
}

/** One for all stores, or one for each where they differ. */
function targetsOf(figures: Figure[]): string {
  const bounds = figures.flatMap(({ target, unit }) => (target ? [withUnit(target.bound, unit)] : []));
  const shown = new Set(bounds).size === 1 ? bounds.slice(0, 1) : bounds;
  return `${figures[0]?.target?.relation ?? ''} ${shown.join(', ')}`.trim();
}

function withUnit(value: number, unit: string): string {
  return unit === '×' || unit === '' ? rounded(value) + unit : `${rounded(value)} ${unit}`;
}
