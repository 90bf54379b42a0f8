import type { ResolvedOrder } from '../model/schemas/index.ts';

type Reading = ResolvedOrder['reading'];

/** How an order was read, so that a wrong reading shows at once. */
export function describeReading({ sku, quantity, patterns }: Reading): string {
  const written = patterns.map((pattern) => `"${pattern}"`).join(', ');
  if (!sku) return written ? `The lines are read as ${written}.` : 'No line is read as an order line.';
  const counted = quantity ? `the quantity from ${nameOf(quantity)}` : 'no column is read as the quantity';
  return `The number is read from ${nameOf(sku)}, and ${counted}.${written && ` Other lines are read as ${written}.`}`;
}

function nameOf({ column, header }: NonNullable<Reading['sku']>): string {
  return header === null ? `column ${column}` : `"${header}"`;
}
