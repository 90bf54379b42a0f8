/** A product's prices as the keys of a JSON record, for its rejects file. */
import { lessTax } from '../../model/decimals.ts';
import type { RowPrice } from '../../model/rows/row.ts';

/** What one record cannot state is written as text that is no number, so that it cannot be imported by mistake. */
export function priceKeys(prices: readonly RowPrice[]): Record<string, string | null | undefined> {
  const [only, other] = prices;
  if (!only || other || only.isForUsualQuantity) return { price: prices.map(described).join(' or ') };
  const { amount = null, breaks, from, until, vat = '0', isNet } = only;
  const key = isNet ? 'net price' : 'price';
  const withoutTax = (gross: string | null): string | null => gross && lessTax(gross, vat);
  const amounts =
    breaks && breaks.length > 1
      ? Object.fromEntries(breaks.map(([least, price]) => [`${key} ${least}+`, withoutTax(price)]))
      : { [key]: withoutTax(amount), min_quantity: breaks?.[0]?.[0].toString() };
  return { ...amounts, price_from: from, price_until: until };
}

function described({ amount, vat, from, until, isForUsualQuantity }: RowPrice): string {
  const terms = [
    isForUsualQuantity && '/ usual price quantity',
    vat && `with ${vat}% tax`,
    from && `from ${from}`,
    until && `until ${until}`,
  ];
  return [amount, ...terms.filter(Boolean)].join(' ');
}
