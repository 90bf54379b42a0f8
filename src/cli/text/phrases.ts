import type { ListedProduct } from '../../index.ts';

const LONGEST_LIST = 8;
const NUMBERS = new Intl.NumberFormat('en-US', { maximumFractionDigits: 20 });

export function formatNumber(value: number): string {
  return NUMBERS.format(value);
}

export function countOf(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "A, B or C"; a long list ends in "or 49,993 more". */
export function listOf(items: readonly string[], conjunction?: 'and' | 'or'): string {
  const kept = LONGEST_LIST - 1;
  const shown =
    items.length <= LONGEST_LIST ? items : [...items.slice(0, kept), `${formatNumber(items.length - kept)} more`];
  if (conjunction === undefined || shown.length < 2) return shown.join(', ');
  return `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** "A, B, C"; a long path keeps both of its ends. */
export function pathOf(steps: readonly string[]): string {
  if (steps.length <= LONGEST_LIST) return steps.join(', ');
  const [start, end] = [steps.slice(0, 3), steps.slice(-3)];
  return [...start, `… ${formatNumber(steps.length - start.length - end.length)} more …`, ...end].join(', ');
}

/** An ISO time without the parts that say nothing: "2025-03-03", or "2025-03-03 14:05:00 UTC". */
export function formatTime(iso: string): string {
  const [day, time] = [iso.slice(0, 10), iso.slice(11, 19)];
  return time === '00:00:00' ? day : `${day} ${time} UTC`;
}

export function formatPrice({ price, currency }: ListedProduct): string | null {
  if (price === null) return null;
  // Padded as text, so that it stays exact.
  const [whole, fraction = ''] = price.split('.');
  return `${whole}.${fraction.padEnd(2, '0')}${currency === null ? '' : ` ${currency}`}`;
}

export function formatStock(stock: Record<string, number>): string {
  return listOf(Object.entries(stock).map(([warehouse, quantity]) => `${formatNumber(quantity)} in ${warehouse}`));
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => (line === '' ? line : `  ${line}`));
}
