import type { RelatedPart, Resolution } from '../../index.ts';
import { plainText, STATE_NAMES } from '../../wording/answers.ts';
import {
  CUT_REMARK,
  currentNumbersOf,
  describeCollision,
  isOwnCurrent,
  RELATED_TITLES,
  relationOf,
} from '../../wording/finding.ts';
import { formatNumber, formatPrice, formatStock } from '../../wording/values.ts';
import { type Column, table } from './table.ts';

const MOST_PARTS = 20;

const COLUMNS: Column<RelatedPart>[] = [
  { title: 'Number', cell: ({ sku }) => sku },
  { title: 'Name', cell: ({ name }) => name, maxWidth: 40 },
  { title: 'Brand', cell: ({ brand }) => brand, maxWidth: 20 },
  { title: 'State', cell: ({ state }) => STATE_NAMES[state] },
  { title: 'Price', cell: formatPrice, align: 'right' },
  { title: 'Stock', cell: ({ stock, collides }) => (collides ? null : formatStock(stock) || 'none') },
  { title: 'Current number', cell: (part) => (isOwnCurrent(part) ? null : plainText(currentNumbersOf(part))) },
  { title: 'Why', cell: relationOf },
  { title: 'Note', cell: describeCollision, maxWidth: 200 },
];

/** The candidates and the equivalents, each under its title. */
export function describeRelated(resolution: Resolution): { title: string; lines: string[] }[] {
  return (['candidates', 'equivalents'] as const)
    .filter((kind) => resolution[kind].length > 0)
    .map((kind) => ({
      title: RELATED_TITLES[kind],
      lines: [...describeParts(resolution[kind]), ...(resolution.cut?.includes(kind) ? [CUT_REMARK] : [])],
    }));
}

function describeParts(parts: readonly RelatedPart[]): string[] {
  const lines = table(parts.slice(0, MOST_PARTS), COLUMNS);
  const hidden = parts.length - MOST_PARTS;
  return hidden > 0 ? [...lines, `… and ${formatNumber(hidden)} more; --json lists them.`] : lines;
}
