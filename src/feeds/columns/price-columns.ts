/** Chooses the column that holds the price, or those that hold its breaks. */
import { areCurrencies, isMoney, shareOf } from './cell-evidence.ts';
import { type Claimant, type Column, MOST_COLUMNS_JUDGED } from './claims.ts';
import { BUYERS_RANK, isMadeOf, kindsIn, LONE_RANK } from './header-meanings.ts';
import type { WordKind } from './header-words.ts';
import type { Neighbours } from './neighbours.ts';
import { pairedBreaks } from './price-breaks.ts';

export const PRICE_WORDS: WordKind[] = [
  'price',
  'cost',
  'buyer',
  'retail',
  'list',
  'selling',
  'net',
  'money',
  'amount',
  'rate',
];

export function settlePrice(neighbours: Neighbours): void {
  for (const [quantity, price] of pairedBreaks(neighbours.rows, neighbours.columns.slice(0, MOST_COLUMNS_JUDGED))) {
    quantity.claim = undefined;
    price.claim = { role: 'price', rank: BUYERS_RANK, basis: 'words', from: { at: quantity.at } };
  }
  dropLonePrices(neighbours);
  // "Price unit" with no price beside it is the price of a unit.
  const [unit] = neighbours.has('price') ? [] : neighbours.of('price_unit');
  if (unit?.isOpen && /^pric.*units?$/i.test(unit.header)) unit.claim = { role: 'price', rank: 1, basis: 'words' };
  if (!neighbours.has('price')) findPriceBesideCurrency(neighbours);
  chooseAmongPrices(neighbours);
}

/** Leaves the best plain price, or a ladder of breaks, which a plain price may start. */
function chooseAmongPrices(neighbours: Neighbours): void {
  const isFilled = (column: Column): boolean => 2 * neighbours.cells(column).length > neighbours.rows.length;
  const all = neighbours.of('price');
  const buyers = all.filter(({ claim }) => claim.rank === BUYERS_RANK);
  const steps = all.filter(({ claim }) => claim.from !== undefined);
  const isStep = new Set(steps);
  const plain = (): Claimant[] => neighbours.of('price').filter((column) => !isStep.has(column));
  preferPurchasePrice(neighbours);
  neighbours.keepBest('price', plain());
  const [base] = plain();
  const froms = steps.map(({ claim }) => claim.from);
  const startsThem = base !== undefined && base.claim.rank <= BUYERS_RANK;
  const isLadder = new Set(froms).size === steps.length && steps.length + Number(startsThem) > 1;
  if (!isLadder || (startsThem && froms.includes(1))) neighbours.drop(({ from }) => from !== undefined);
  else if (!startsThem) neighbours.drop(({ role, from }) => role === 'price' && from === undefined);
  if (startsThem && base.claim.rank < BUYERS_RANK && base.isOpen) neighbours.suggest('price', buyers);
  if (base?.isOpen && steps.length === 0 && !isFilled(base)) neighbours.suggest('price', all.filter(isFilled));
}

/** A "Purchase Price" is what is paid, while a "Cost Price" beside it may be a figure for the books. */
function preferPurchasePrice(neighbours: Neighbours): void {
  const tied = neighbours.of('price').filter(({ claim }) => claim.rank === BUYERS_RANK && !claim.from);
  const [paid, another] = tied.filter(({ header }) => !isMadeOf(header, ['cost'], ['price']));
  if (!paid || another || tied.length < 2 || !kindsIn(paid.header).has('buyer')) return;
  for (const column of tied as Column[]) {
    column.claim = column === paid ? { ...paid.claim, isDoubtful: true } : undefined;
  }
}

/** A header with a word that is not understood may be any price, and beside stock a bare "Valor" is its value. */
function dropLonePrices(neighbours: Neighbours): void {
  if (!neighbours.of('price').some(({ claim }) => claim.rank >= LONE_RANK)) return;
  const priced = neighbours.columns.filter(({ header }) => {
    const kinds = kindsIn(header);
    return !kinds.has('other') && PRICE_WORDS.some((kind) => kinds.has(kind));
  });
  const hasStock = neighbours.has('quantity');
  const isInDoubt = (header: string): boolean => priced.length > 1 || (hasStock && !kindsIn(header).has('price'));
  neighbours.drop(({ role, rank }, { header }) => role === 'price' && rank >= LONE_RANK && isInDoubt(header));
}

/** Amounts that stand next to a currency, where nothing says that they are totals or measures. */
function findPriceBesideCurrency(neighbours: Neighbours): void {
  const isFree = (column: Column | undefined): column is Column => column?.isOpen === true && !column.claim;
  const isCurrency = (column: Column): boolean =>
    column.claim?.role === 'currency' || (isFree(column) && areCurrencies(neighbours.cells(column)));
  const currency = neighbours.columns.slice(0, MOST_COLUMNS_JUDGED).find(isCurrency);
  if (!currency) return;
  const harmless: WordKind[] = ['unknown', 'digits', 'unit', 'net', 'price', 'filler'];
  if (!neighbours.has('quantity')) harmless.push('amount', 'rate');
  const [amounts, rival] = [neighbours.columns[currency.at - 1], neighbours.columns[currency.at + 1]]
    .filter(isFree)
    .filter((column) => {
      const [kinds, cells] = [kindsIn(column.header), neighbours.cells(column)];
      const looksLikeMoney =
        kinds.has('amount') || kinds.has('rate') || cells.some((cell) => /[.,]/.test(cell) || isMoney(cell));
      const areAmounts = shareOf(cells, (cell) => /^\d[\d.,' ]*$/.test(cell)) > 0.8;
      return isMadeOf(column.header, harmless) && looksLikeMoney && areAmounts;
    });
  if (!amounts || rival) return;
  amounts.claim = { role: 'price', rank: 0, basis: 'hunch' };
  currency.claim ??= { role: 'currency', rank: 0, basis: 'hunch' };
}
