import { LIMITS } from '../model/limits.ts';
import { isRejected, type RejectedRow, type Row } from '../model/row.ts';
import { quote } from './cells/cell.ts';

/** Puts the prefix before every part number of a row, whatever format it came in. */
export function prefixRow(row: Row | RejectedRow, prefix: string): Row | RejectedRow {
  const isTooLong = (number: string | null): boolean => prefix.length + (number?.length ?? 0) > LIMITS.skuLength;
  const sku = row.sku === null || isTooLong(row.sku) ? null : prefix + row.sku;
  if (isRejected(row)) return { ...row, sku };

  const tooLong = [row.sku, ...row.links.flatMap((link) => [link.old, link.new])].find(isTooLong);
  if (tooLong) {
    const { file, line, columns, original } = row;
    const cause = `With its prefix, the part number ${quote(tooLong)} is longer than ${LIMITS.skuLength} characters.`;
    return { file, line, cause, sku, columns, original };
  }
  const links = row.links.map((link) => ({ ...link, old: prefix + link.old, new: link.new && prefix + link.new }));
  const prefixed = { ...row, sku, links };
  if (row.chain) prefixed.chain = row.chain.map((number) => prefix + number);
  return prefixed;
}
