import type { Offer, Resolution, StockLine } from '../../index.ts';
import {
  type PickLine,
  pastRemarkOn,
  picksOf,
  plainText,
  remarksOn,
  suggestionOf,
  unitsRemarkOn,
  verdictOf,
} from '../../wording/answers.ts';
import { matchRemarkOn } from '../../wording/finding.ts';
import { termsOf } from '../../wording/offers.ts';
import { formatNumber, formatStock, LONGEST_LIST } from '../../wording/values.ts';
import { shellWord } from '../flags.ts';
import { describeOffers, describeSellers } from './offers.ts';
import { describeRelated } from './related-parts.ts';
import { type Column, indent, table, tableWithDetails } from './table.ts';

const MOST_STOCK_LINES = 20;

const PICK_COLUMNS: Column<PickLine>[] = [
  { cell: ({ verb }) => verb },
  { cell: ({ quantity }) => formatNumber(quantity), align: 'right' },
  { cell: ({ sku }) => sku },
  {
    cell: ({ warehouse, noReplacement }) => (noReplacement ? 'no replacement' : warehouse ? `from ${warehouse}` : null),
    maxWidth: 200,
  },
];

/** A sentence at the margin, and all else indented below it. */
export function describeResolution(resolution: Resolution): string[] {
  const related = describeRelated(resolution).flatMap(({ title, lines }) => [`${title}:`, ...indent(lines)]);
  return [...describePart(resolution), ...indent(related)];
}

function describePart(resolution: Resolution): string[] {
  const lines = describeAnswer(resolution);
  if (resolution.collision) return lines;
  if (resolution.supply) return [...lines, ...indent(describePlan(resolution))];
  if (resolution.state === 'unknown') return lines;
  return [...lines, ...indent([...describeStock(resolution), ...describeOffers(offersWorthShowing(resolution))])];
}

/** A product's only offer is left out where it would just repeat the product. */
function offersWorthShowing({ product }: Resolution): Offer[] {
  const { offers = [], stock = {} } = product ?? {};
  const addsSomething = (offer: Offer): boolean =>
    offer.breaks !== undefined || termsOf(offer).length > 0 || formatStock(offer.stock) !== formatStock(stock);
  return offers.length > 1 ? offers : offers.filter(addsSomething);
}

export function describeAnswer(resolution: Resolution): string[] {
  const { sku, via, collision, candidates } = resolution;
  const suggestions = resolution.suggestions.filter((one) => !candidates.some((candidate) => candidate.sku === one));
  const verdict = plainText(verdictOf(resolution, via.length > 0 ? ` (via ${pathOf(via)})` : ''));
  const sentences = `${sku} ${verdict}. ${plainText(suggestionOf({ ...resolution, suggestions }))}`.trimEnd();
  const remedy = collision
    ? [`To say which is meant: partline correct ${shellWord(collision[0]?.sku ?? sku)} --set brand=… --why …`]
    : [];
  const remarks = [pastRemarkOn(resolution), matchRemarkOn(resolution), ...remarksOn(resolution)]
    .map(plainText)
    .filter(Boolean);
  return [sentences, ...indent([...remarks, ...remedy])];
}

/** "A, B, C"; a long path keeps both of its ends. */
function pathOf(steps: readonly string[]): string {
  if (steps.length <= LONGEST_LIST) return steps.join(', ');
  const [start, end] = [steps.slice(0, 3), steps.slice(-3)];
  return [...start, `… ${formatNumber(steps.length - start.length - end.length)} more …`, ...end].join(', ');
}

function describePlan(resolution: Resolution): string[] {
  const picks = tableWithDetails(picksOf(resolution), PICK_COLUMNS, ({ sellers = [] }) => describeSellers(sellers));
  return resolution.planProblem ? [...picks, resolution.planProblem] : picks;
}

function describeStock(resolution: Resolution): string[] {
  const { available, current } = resolution;
  if (available.length === 0) return ['None in stock.'];
  const isCurrent = new Set(current);
  const shown = available.length <= MOST_STOCK_LINES ? available : currentFirst(available, isCurrent);
  const lines = table(shown, [
    { title: 'In stock', cell: (line) => line.sku },
    { title: 'Warehouse', cell: (line) => line.warehouse, maxWidth: 40 },
    { title: 'Quantity', cell: (line) => formatNumber(line.quantity), align: 'right' },
  ]);
  const hidden = available.length - shown.length;
  const more = hidden === 0 ? '' : `… and ${formatNumber(hidden)} more; --json lists all.`;
  return [...lines, more, plainText(unitsRemarkOn(resolution))].filter(Boolean);
}

function currentFirst(available: StockLine[], isCurrent: Set<string>): StockLine[] {
  const rank = (line: StockLine): number => (isCurrent.has(line.sku) ? 0 : 1);
  return available.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_STOCK_LINES);
}
