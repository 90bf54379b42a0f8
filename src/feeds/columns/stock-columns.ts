/** Chooses the columns that hold the stock, and those that say where it lies. */
import { areBins, shareOf } from './cell-evidence.ts';
import { type Claimant, type Column, isGuessed } from './claims.ts';
import { isBareQuantity, isMadeOf, kindsIn, LOCATION_RANK, SITE_RANK } from './header-meanings.ts';
import { headerKey } from './header-names.ts';
import type { Neighbours } from './neighbours.ts';

export function settleStock(neighbours: Neighbours): void {
  // Beside revenue, a bare "Quantity" is what was sold. It is still suggested.
  if (neighbours.columns.some(({ header }) => isRevenue(header))) {
    neighbours.drop(({ role }, { header }) => role === 'quantity' && isBareQuantity(header));
  }
  chooseTotal(neighbours);
  settleNamedWarehouses(neighbours);
  settlePlaces(neighbours);
}

function isRevenue(header: string): boolean {
  return isMadeOf(header, ['revenue'], ['net', 'gross', 'total', 'money', 'selling', 'year']);
}

/** The columns of stock whose header names no warehouse. */
function totalsIn(neighbours: Neighbours): Claimant[] {
  return neighbours.of('quantity').filter(({ claim }) => !claim.warehouse);
}

function chooseTotal(neighbours: Neighbours): void {
  const isCounted = (column: Column): boolean => shareOf(neighbours.cells(column), (cell) => /\d/.test(cell)) > 0.5;
  // A count says more than "in stock".
  if (totalsIn(neighbours).some(isCounted)) {
    neighbours.drop(
      ({ role, basis, warehouse }, column) =>
        role === 'quantity' && basis === 'hunch' && !warehouse && !isCounted(column),
    );
  }
  const all = totalsIn(neighbours);
  neighbours.keepBest('quantity', all);
  const [total] = totalsIn(neighbours);
  if (!total?.isOpen || kindsIn(total.header).has('available')) return;
  const isSurer = ({ header }: Column): boolean =>
    !isBareQuantity(header) && (isBareQuantity(total.header) || kindsIn(header).has('available'));
  neighbours.suggest('quantity', all.filter(isSurer));
}

/** Headers such as `Stock Berlin` name warehouses, unless a total says otherwise. A lone `Acme Qty` may count anything. */
function settleNamedWarehouses(neighbours: Neighbours): void {
  const [total] = totalsIn(neighbours);
  const named = neighbours.of('quantity').filter(({ claim }) => claim.warehouse);
  const guessed = named.filter(({ claim }) => isGuessed(claim));
  const areApart = new Set(named.map(({ claim }) => headerKey(claim.warehouse ?? ''))).size === named.length;
  const isTheirSum = total !== undefined && isGuessed(total.claim) && addUpTo(total, named, neighbours);
  const [lone] = named.length === 1 && !total && kindsIn(named[0]?.header ?? '').has('stock') ? guessed : [];
  if (lone) lone.claim = { ...lone.claim, isDoubtful: true };
  if ((named.length > 1 || lone) && areApart && !neighbours.has('warehouse') && (!total || isTheirSum)) {
    neighbours.drop((_, column) => column === total);
  } else {
    if (!total) neighbours.suggest('quantity', guessed);
    for (const column of guessed as Column[]) column.claim = undefined;
  }
}

function addUpTo(total: Column, parts: readonly Column[], { rows }: Neighbours): boolean {
  const figure = (cells: readonly string[], { at }: Column): number => Number(cells[at]?.replace(',', '.')) || 0;
  return rows.every(
    (cells) => Math.abs(parts.reduce((sum, part) => sum + figure(cells, part), 0) - figure(cells, total)) < 1e-6,
  );
}

/** A location is a warehouse, unless the table has another, or its values are missing or are places within one. */
function settlePlaces(neighbours: Neighbours): void {
  const places = neighbours.of('warehouse');
  const locations = places.filter(({ claim }) => claim.rank === LOCATION_RANK);
  for (const column of locations) {
    const cells = neighbours.cells(column);
    if (locations.length < places.length || (cells.length === 0 && neighbours.rows.length > 0) || areBins(cells)) {
      column.claim = { ...column.claim, role: 'bin' };
    }
  }
  // Two plants may each have a warehouse 0001, and neither figure may replace the other.
  if (!places.some(({ claim }) => claim.rank < SITE_RANK)) return;
  for (const column of places) if (column.claim.rank === SITE_RANK) column.claim = { ...column.claim, role: 'bin' };
}
