import type { ListedProduct } from './api.ts';

const NUMBERS = new Intl.NumberFormat('en', { maximumFractionDigits: 10 });

export function formatNumber(value: number): string {
  return NUMBERS.format(value);
}

export function countOf(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** In UTC, as feeds are dated. */
export function formatTime(iso: string): string {
  return iso.includes('T00:00:00.000') ? iso.slice(0, 10) : `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;
}

/** As text, since a price is exact. */
export function formatPrice({ price, currency }: ListedProduct): string | null {
  if (price === null) return null;
  const [whole, fraction = ''] = price.split('.');
  return `${whole}.${fraction.padEnd(2, '0')} ${currency ?? ''}`.trim();
}

export function formatStock(stock: [warehouse: string, quantity: number][]): string {
  const inStock = stock.filter(([, quantity]) => quantity > 0);
  return inStock.map(([warehouse, quantity]) => `${formatNumber(quantity)} in ${warehouse}`).join(', ');
}

export function formatField(field: string): string {
  return field.replace(/^stock:/, 'stock in ').replace(/^attribute:/, '');
}
