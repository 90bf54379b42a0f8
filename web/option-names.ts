import { nameOptions } from './format.ts';

/** The label of the field that sets an option. */
export const FIELD_LABELS: Readonly<Record<string, string>> = {
  source: 'Source',
  asOf: 'As of',
  full: 'Kind',
  chainOrder: 'Chains',
  decimal: 'Decimal mark',
  dateOrder: 'Date order',
  encoding: 'Encoding',
  sheet: 'Worksheet',
  prefix: 'Prefix for numbers',
  prefixFrom: 'Prefix from',
  columns: 'Columns, without a header',
  map: 'Columns',
  at: 'Show the links on',
  quantity: 'Quantity',
  warehouse: 'Warehouse',
};

export function withFieldNames(message: string, { option }: { option?: string | undefined }): string {
  return nameOptions(message, option, (name) => `“${FIELD_LABELS[name] ?? name}”`);
}
