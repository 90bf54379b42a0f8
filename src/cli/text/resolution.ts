import type { Resolution, State, StockLine } from '../../index.ts';
import { times } from './link-terms.ts';
import { formatNumber, indent, listOf, pathOf } from './phrases.ts';
import { describePlan } from './pick-list.ts';
import { table } from './table.ts';

const MOST_STOCK_LINES = 20;

const STATES: Record<State, string> = {
  active: 'is active',
  discontinued: 'is discontinued',
  archived: 'is archived',
  mentioned: 'is known only from links',
  unknown: 'is unknown',
};

/** A sentence at the margin, and all else indented below it. */
export function describeResolution(resolution: Resolution): string[] {
  const lines = describeAnswer(resolution);
  if (resolution.supply) return [...lines, ...indent(describePlan(resolution))];
  return resolution.state === 'unknown' ? lines : [...lines, ...indent(describeStock(resolution))];
}

export function describeAnswer(resolution: Resolution): string[] {
  const loops = resolution.loops.map((members) => `Loop: ${listOf(members, 'and')} replace each other.`);
  const shownLoops =
    loops.length > 5 ? [...loops.slice(0, 4), `… and ${formatNumber(loops.length - 4)} more loops.`] : loops;
  return [verdictOf(resolution), ...indent([...describeLooseEnds(resolution), ...shownLoops])];
}

function verdictOf({ sku, state, current, via, kit, suggestions }: Resolution): string {
  if (state === 'unknown') {
    return `${sku} ${STATES[state]}.${suggestions.length > 0 ? ` Did you mean ${listOf(suggestions, 'or')}?` : ''}`;
  }
  if (current.length === 0) return `${sku} ${STATES[state]} and has no replacement.`;
  if (current.includes(sku)) return `${sku} is current.`;
  const way = via.length > 0 ? ` (via ${pathOf(via)})` : '';
  if (!kit) return `${sku} is replaced by ${listOf(current, 'or')}${way}.`;
  const parts = kit.map((part) => times(part.quantity, part.sku) + (part.noReplacement ? ' (no replacement)' : ''));
  const others = current.filter((other) => !kit.some((part) => part.sku === other));
  return `${sku} is replaced by ${listOf(parts, 'and')}${way}${others.length > 0 ? `; alternatives use ${listOf(others, 'and')}` : ''}.`;
}

/** Where the links go further than the products that can be had. */
function describeLooseEnds({ sku, current, latest }: Resolution): string[] {
  const named = new Set([sku, ...current]);
  const ends = latest.filter((end) => !named.has(end));
  if (ends.length === 0) return [];
  const which = ends.length === 1 ? 'is not an active product' : 'are not active products';
  return [`Links lead on to ${listOf(ends, 'and')}, which ${which}.`];
}

function describeStock({ available, current }: Resolution): string[] {
  if (available.length === 0) return ['None in stock.'];
  const isCurrent = new Set(current);
  const shown = available.length <= MOST_STOCK_LINES ? available : currentFirst(available, isCurrent);
  const lines = table(shown, [
    { title: 'In stock', cell: (line) => line.sku },
    { title: 'Warehouse', cell: (line) => line.warehouse, maxWidth: 40 },
    { title: 'Quantity', cell: (line) => formatNumber(line.quantity), align: 'right' },
  ]);
  const hidden = available.length - shown.length;
  return hidden === 0 ? lines : [...lines, `… and ${formatNumber(hidden)} more; --json lists all.`];
}

function currentFirst(available: StockLine[], isCurrent: Set<string>): StockLine[] {
  const rank = (line: StockLine): number => (isCurrent.has(line.sku) ? 0 : 1);
  return available.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_STOCK_LINES);
}
