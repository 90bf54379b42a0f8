/** Settles the columns' claims among each other. The order counts: each step sees what the earlier ones have left. */
import { isNumberKind } from '../../model/numbers/numbers.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { countPairs, type TableSample } from './cell-evidence.ts';
import { type Column, columnsWithClaims, isGuessed } from './claims.ts';
import { isBareQuantity, PAIRED_RANK } from './header-meanings.ts';
import { headerKey, isLinkRole, isTermRole, ROLES } from './header-names.ts';
import { Neighbours } from './neighbours.ts';
import { dropForeignNumbers, isOfParts, settleFamilies, settleOwnNumber } from './own-number.ts';
import { findBreaks } from './price-breaks.ts';
import { settlePrice } from './price-columns.ts';
import { settleStock } from './stock-columns.ts';

/** Prices and stock have rules of their own, and bins and other numbers add up. */
const SETTLED_BY_RANK = ROLES.filter((role) => !['price', 'quantity', 'bin'].includes(role) && !isNumberKind(role));

export function settledColumns(sample: TableSample, options: ReadingOptions): Neighbours {
  const neighbours = new Neighbours(sample.rows, columnsWithClaims(sample, options));
  if (!neighbours.columns.some(({ claim }) => claim)) return neighbours;
  dropForeignNumbers(neighbours);
  settleLinks(neighbours);
  settlePrice(neighbours);
  settleOwnNumber(neighbours);
  findBreaks(neighbours);
  settleStock(neighbours);
  settleBrand(neighbours);
  // Beside a price, "Valid From" is more likely the price's.
  if (neighbours.has('price')) neighbours.drop(({ role, rank }) => isTermRole(role) && rank > 0);
  for (const role of SETTLED_BY_RANK) neighbours.keepBest(role);
  dropUnsupported(neighbours);
  settleFamilies(neighbours);
  return neighbours;
}

/** Some headers name an end of a link only beside one for its other end. */
function settleLinks(neighbours: Neighbours): void {
  const isPair = neighbours.has('predecessor') && neighbours.has('successor');
  const hasSku = neighbours.of('sku').some(({ claim }) => claim.basis !== 'hunch');
  neighbours.drop(({ role, rank, basis }, { header }) => {
    if (!isLinkRole(role)) return role === 'sku' && basis === 'hunch' && isPair && !hasSku;
    return rank === PAIRED_RANK ? !isPair || hasSku : !isPair && ['old', 'new'].includes(headerKey(header));
  });
}

/** Where one number has several brands but one manufacturer, the brands are those of the machines that it fits. */
function settleBrand(neighbours: Neighbours): void {
  const [[sku], brands] = [neighbours.of('sku'), neighbours.of('brand')];
  if (!sku || brands.length < 2) return;
  const rows = neighbours.rows.filter((cells) => cells[sku.at]);
  const parts = countPairs(rows, sku.at, sku.at);
  const varies = ({ at }: Column): boolean => countPairs(rows, sku.at, at) > parts;
  if (brands.some((column) => !varies(column) && neighbours.cells(column).length >= rows.length)) {
    neighbours.drop(({ role }, column) => role === 'brand' && varies(column));
  }
}

/** What only qualifies another field is an attribute without it. */
function dropUnsupported(neighbours: Neighbours): void {
  if (!neighbours.has('price')) neighbours.drop(({ role }) => role === 'price_unit' || role === 'min_quantity');
  if (!neighbours.has('quantity')) {
    neighbours.drop((claim) => claim.role === 'bin' || (claim.role === 'warehouse' && isGuessed(claim)));
  }
  if (!isOfParts(neighbours)) neighbours.drop(({ role, basis }) => role === 'sku' && basis === 'hunch');
  if (neighbours.has('sku')) return;
  neighbours.drop(
    (claim, { header }) =>
      isGuessed(claim) && !isLinkRole(claim.role) && claim.role !== 'brand' && !isBareQuantity(header),
  );
}
