/** What a person has said about a file, and how the API is told. */
import type { MAPPABLE_FIELDS } from '../../api.ts';
import type { Query } from '../../location.ts';

type Use = (typeof MAPPABLE_FIELDS)[number] | 'attribute' | 'ignored';

export const USES: Record<Use, string> = {
  sku: 'Part number',
  name: 'Name',
  brand: 'Brand',
  ean: 'EAN, UPC or GTIN',
  oe: 'OE or cross-reference number',
  mpn: "Manufacturer's number",
  alternative: 'Alternative part',
  category: 'Category',
  type: 'Type',
  price: 'Price',
  currency: 'Currency',
  status: 'Status',
  warehouse: 'Warehouse',
  quantity: 'Stock quantity',
  successor: 'Successor (the new number)',
  predecessor: 'Predecessor (the old number)',
  chain: 'Chain of numbers',
  link_quantity: 'Link: quantity',
  link_kind: 'Link: and / or',
  link_from: 'Link: first day',
  link_until: 'Link: last day',
  link_two_way: 'Link: two-way',
  bin: 'Bin or lot',
  min_quantity: 'Price: from quantity',
  price_unit: 'Price: for how many',
  attribute: 'Keep as an attribute',
  ignored: 'Leave out',
};

export interface Choices {
  options: Partial<Record<string, string>>;
  corrections: [column: string, use: string][];
}

export const NO_CHOICES: Choices = { options: {}, corrections: [] };

/** A field comes from one column, so giving it to another takes it from the first. */
export function corrected(choices: Choices, column: string, use: string): Choices {
  const isShared = use === 'attribute' || use === 'ignored';
  const kept = choices.corrections.filter(([other, its]) => other !== column && (isShared || its !== use));
  return { ...choices, corrections: [...kept, [column, use]] };
}

export function queryOf({ options, corrections }: Choices): Query {
  const query = { ignore: [] as string[], attributes: [] as string[], map: [] as string[] };
  for (const [column, use] of corrections) {
    if (use === 'ignored') query.ignore.push(column);
    else if (use === 'attribute') query.attributes.push(column);
    else query.map.push(`${use}=${column}`);
  }
  return { ...options, ...query };
}
