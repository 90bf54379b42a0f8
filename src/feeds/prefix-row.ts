import { LIMITS } from '../model/limits.ts';
import { isRejected, type RejectedRow, type Row } from '../model/rows/row.ts';
import type { ReadingOptions } from '../model/schemas/index.ts';
import { isPrintable } from '../model/text.ts';
import { quote } from './cells/cell.ts';

const NO_BRAND = 'The row has no brand, on one line, to put before its numbers; fill it in.';

/** Puts the prefix before every part number of a row, whatever format it came in. */
export function prefixRow(
  row: Row | RejectedRow,
  { prefix: fixed = '', prefixFrom }: ReadingOptions,
): Row | RejectedRow {
  const brand = isRejected(row) ? row.brand : row.fields.brand;
  if (prefixFrom && !(brand && isPrintable(brand))) return rejected(row, NO_BRAND, null);
  const prefix = prefixFrom ? `${fixed}${brand}:` : fixed;

  const isTooLong = (number: string | null): boolean => prefix.length + (number?.length ?? 0) > LIMITS.skuLength;
  const sku = row.sku === null || isTooLong(row.sku) ? null : prefix + row.sku;
  if (isRejected(row)) return { ...row, sku };
  const tooLong = [row.sku, ...row.links.flatMap((link) => [link.old, link.new])].find(isTooLong);
  if (tooLong) {
    const cause = `With its prefix, the part number ${quote(tooLong)} is longer than ${LIMITS.skuLength} characters.`;
    return rejected(row, cause, sku);
  }
  const links = row.links.map((link) => ({ ...link, old: prefix + link.old, new: link.new && prefix + link.new }));
  const prefixed = { ...row, sku, links, bare: row.sku ?? undefined };
  if (row.chain) prefixed.chain = row.chain.map((number) => prefix + number);
  return prefixed;
}

/** A row that is rejected already keeps its cause. */
function rejected(row: Row | RejectedRow, cause: string, sku: string | null): RejectedRow {
  const { file, line, columns, original } = row;
  return isRejected(row) ? { ...row, sku } : { file, line, cause, sku, columns, original };
}
