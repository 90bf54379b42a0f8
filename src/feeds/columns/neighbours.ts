/** Settles the columns' claims among each other. Whatever stays in doubt is not read as a field, but suggested. */
import { isNumberKind } from '../../model/numbers.ts';
import type { FileReading } from '../../model/schemas/index.ts';
import { areBins, areCurrencies, columnOf, isMoney, shareOf, type TableSample } from './cell-evidence.ts';
import { type Claimant, type Column, claimantsOf, isGuessed, MOST_COLUMNS_JUDGED } from './claims.ts';
import {
  BUYERS_RANK,
  isMadeOf,
  kindsIn,
  LOCATION_RANK,
  LONE_RANK,
  type Meaning,
  PAIRED_RANK,
  SITE_RANK,
} from './header-meanings.ts';
import { fieldOf, headerKey, isAlsoAttribute, isLinkRole, isTermRole, ROLES, type Role } from './header-names.ts';
import type { WordKind } from './header-words.ts';
import { dropForeignNumbers, isOfParts, settleFamilies, settleOwnNumber } from './own-number.ts';
import { pairedBreaks, showsBreaks } from './price-breaks.ts';

export type Suggestion = NonNullable<FileReading['suggestions']>[number];

/** Of two such columns the first will do, since the other stays an attribute. */
const FIRST_WILL_DO: readonly Role[] = ['name', 'category', 'type', 'warehouse'];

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

export class Neighbours {
  readonly suggestions: Suggestion[] = [];
  /** A column that may hold stock, or price breaks. */
  doubtfulQuantity: Column | undefined;
  /** A bare "Quantity" that is read as stock, though later rows may yet show breaks. */
  bareQuantity: Column | undefined;
  readonly columns: readonly Column[];
  readonly #sample: TableSample;

  constructor(sample: TableSample, columns: readonly Column[]) {
    this.#sample = sample;
    this.columns = columns;
    if (!columns.some(({ claim }) => claim)) return;
    dropForeignNumbers(sample, columns);
    this.#settleLinks();
    this.#settlePrice();
    settleOwnNumber(sample, columns);
    this.#findBreaks();
    this.#settleStock();
    this.#settlePlaces();
    this.#settleBrand();
    // Beside a price, "Valid From" is more likely the price's.
    if (this.#has('price')) this.#drop(({ role, rank }) => isTermRole(role) && rank > 0);
    for (const role of ROLES)
      if (!['price', 'quantity', 'bin'].includes(role) && !isNumberKind(role)) this.#keepBest(role);
    this.#dropUnsupported();
    settleFamilies(sample, columns);
  }

  /** The columns that are read as a field, though a person might choose another. */
  get guesses(): Suggestion[] {
    return this.columns.flatMap(({ claim, header }) =>
      claim?.isDoubtful ? { field: fieldOf(claim), column: header } : [],
    );
  }

  #of(role: Role): Claimant[] {
    return claimantsOf(this.columns, role);
  }

  #has(role: Role): boolean {
    return this.columns.some(({ claim }) => claim?.role === role);
  }

  #cells({ at }: Column): string[] {
    return columnOf(this.#sample.rows, at);
  }

  #isFilled(column: Column): boolean {
    return 2 * this.#cells(column).length > this.#sample.rows.length;
  }

  #drop(isDropped: (claim: Meaning, column: Column) => boolean): void {
    for (const column of this.columns) {
      if (column.claim && column.isOpen && isDropped(column.claim, column)) column.claim = undefined;
    }
  }

  #suggest(columns: readonly Claimant[]): void {
    for (const { claim, header } of columns) this.suggestions.push({ field: fieldOf(claim), column: header });
  }

  /** Listed headers that tie are left for the caller to ask about. Those known only by their words give way. */
  #keepBest(role: Role, rivals = this.#of(role)): void {
    if (rivals.length < 2) return;
    const least = rivals.reduce((rank, { claim }) => Math.min(rank, claim.rank), Infinity);
    let best = rivals.filter(({ claim }) => claim.rank === least);
    const areGuessed = best.every(({ claim }) => isGuessed(claim));
    if (isAlsoAttribute(role) || (areGuessed && FIRST_WILL_DO.includes(role))) best = best.slice(0, 1);
    const isTied = best.length > 1 && areGuessed && role !== 'sku' && !isLinkRole(role);
    if (isTied) this.#suggest(best);
    const kept = new Set<Column>(isTied ? rivals.filter(({ claim }) => !isGuessed(claim)) : best);
    for (const column of rivals as Column[]) if (!kept.has(column)) column.claim = undefined;
    if (isTied) this.#keepBest(role, [...kept] as Claimant[]);
  }

  /** Some headers name an end of a link only beside one for its other end. */
  #settleLinks(): void {
    const isPair = this.#has('predecessor') && this.#has('successor');
    const hasSku = this.#of('sku').some(({ claim }) => claim.basis !== 'hunch');
    this.#drop(({ role, rank, basis }, { header }) => {
      if (!isLinkRole(role)) return role === 'sku' && basis === 'hunch' && isPair && !hasSku;
      return rank === PAIRED_RANK ? !isPair || hasSku : !isPair && ['old', 'new'].includes(headerKey(header));
    });
  }

  #settlePrice(): void {
    for (const [quantity, price] of pairedBreaks(this.#sample, this.columns.slice(0, MOST_COLUMNS_JUDGED))) {
      quantity.claim = undefined;
      price.claim = { role: 'price', rank: BUYERS_RANK, basis: 'words', from: { at: quantity.at } };
    }
    this.#dropLonePrices();
    // "Price unit" with no price beside it is the price of a unit.
    const [unit] = this.#has('price') ? [] : this.#of('price_unit');
    if (unit?.isOpen && /^pric.*units?$/i.test(unit.header)) unit.claim = { role: 'price', rank: 1, basis: 'words' };
    if (!this.#has('price')) this.#findPriceBesideCurrency();

    const all = this.#of('price');
    const buyers = all.filter(({ claim }) => claim.rank === BUYERS_RANK).map((column) => ({ ...column }));
    const steps = all.filter(({ claim }) => claim.from !== undefined);
    const filled = all.filter((column) => this.#isFilled(column)).map((column) => ({ ...column }));
    this.#preferPurchasePrice();
    this.#keepBest(
      'price',
      this.#of('price').filter((column) => !steps.includes(column)),
    );
    const [base] = this.#of('price').filter((column) => !steps.includes(column));
    const froms = steps.map(({ claim }) => claim.from);
    const startsThem = base !== undefined && base.claim.rank <= BUYERS_RANK;
    const isLadder = new Set(froms).size === steps.length && steps.length + Number(startsThem) > 1;
    if (!isLadder || (startsThem && froms.includes(1))) this.#drop(({ from }) => from !== undefined);
    else if (!startsThem) this.#drop(({ role, from }) => role === 'price' && from === undefined);
    if (startsThem && base.claim.rank < BUYERS_RANK && base.isOpen) this.#suggest(buyers);
    if (base?.isOpen && base.claim && steps.length === 0 && !this.#isFilled(base)) this.#suggest(filled);
  }

  /** Beside the price that is paid, a "Cost Price" is what the books make of it. */
  #preferPurchasePrice(): void {
    const tied = this.#of('price').filter(({ claim }) => claim.rank === BUYERS_RANK && !claim.from);
    const [paid, another] = tied.filter(({ header }) => !isMadeOf(header, ['cost'], ['price']));
    if (!paid || another || tied.length < 2 || !kindsIn(paid.header).has('buyer')) return;
    for (const column of tied as Column[])
      column.claim = column === paid ? { ...paid.claim, isDoubtful: true } : undefined;
  }

  /** A header with a word that is not understood may be any price, and beside stock a bare "Valor" is its value. */
  #dropLonePrices(): void {
    const lone = this.#of('price').filter(({ claim }) => claim.rank >= LONE_RANK);
    if (lone.length === 0) return;
    const priced = this.columns.filter(({ header }) => {
      const kinds = kindsIn(header);
      return !kinds.has('other') && PRICE_WORDS.some((kind) => kinds.has(kind));
    });
    for (const column of lone as Column[]) {
      if (priced.length > 1 || (this.#has('quantity') && !kindsIn(column.header).has('price')))
        column.claim = undefined;
    }
  }

  /** Amounts that stand next to a currency, where nothing says that they are totals or measures. */
  #findPriceBesideCurrency(): void {
    const isFree = (column: Column | undefined): column is Column => column?.isOpen === true && !column.claim;
    const isCurrency = (column: Column): boolean =>
      column.claim?.role === 'currency' || (isFree(column) && areCurrencies(this.#cells(column)));
    const currency = this.columns.slice(0, MOST_COLUMNS_JUDGED).find(isCurrency);
    if (!currency) return;
    const harmless: WordKind[] = ['unknown', 'digits', 'unit', 'net', 'price', 'filler'];
    if (!this.#has('quantity')) harmless.push('amount', 'rate');
    const [amounts, rival] = [this.columns[currency.at - 1], this.columns[currency.at + 1]]
      .filter(isFree)
      .filter((column) => {
        const [kinds, cells] = [kindsIn(column.header), this.#cells(column)];
        const looksLikeMoney =
          kinds.has('amount') || kinds.has('rate') || cells.some((cell) => /[.,]/.test(cell) || isMoney(cell));
        const areAmounts = shareOf(cells, (cell) => /^\d[\d.,' ]*$/.test(cell)) > 0.8;
        return isMadeOf(column.header, harmless) && looksLikeMoney && areAmounts;
      });
    if (!amounts || rival) return;
    amounts.claim = { role: 'price', rank: 0, basis: 'hunch' };
    currency.claim ??= { role: 'currency', rank: 0, basis: 'hunch' };
  }

  /** A bare "Quantity", or a least order, is the start of a price break where the rows show that. */
  #findBreaks(): void {
    // Beside stock, a "Min Quantity" may be the level at which to reorder.
    if (this.#has('quantity')) {
      this.#drop(({ role, basis }, { header }) => role === 'min_quantity' && basis === 'list' && header !== role);
    }
    const [[sku], [price]] = [this.#of('sku'), this.#of('price')];
    if (!sku || !price || this.#has('min_quantity')) return;
    const hasPlaces = this.#has('warehouse') || this.#has('bin');
    for (const column of this.columns.slice(0, MOST_COLUMNS_JUDGED).filter(({ isOpen }) => isOpen)) {
      const isLeast = isLeastOrder(column.header);
      if (!isLeast && (hasPlaces || column.claim?.role !== 'quantity' || !isBareQuantity(column.header))) continue;
      const verdict = showsBreaks(this.#sample, [sku.at, column.at, price.at]);
      if (!isLeast) this.bareQuantity = column;
      if (verdict === 'perhaps' && !isLeast) this.doubtfulQuantity = column;
      else if (verdict !== 'no') {
        column.claim = { role: 'min_quantity', rank: 0, basis: 'hunch' };
        this.doubtfulQuantity = undefined;
        this.bareQuantity = undefined;
        return;
      }
    }
  }

  #settleStock(): void {
    // Beside revenue, a bare "Quantity" is what was sold. It is still suggested.
    if (
      this.columns.some(({ header }) =>
        isMadeOf(header, ['revenue'], ['net', 'gross', 'total', 'money', 'selling', 'year']),
      )
    )
      this.#drop(({ role }, { header }) => role === 'quantity' && isBareQuantity(header));
    const named = this.#of('quantity').filter(({ claim }) => claim.warehouse);
    const isCounted = (column: Column): boolean => shareOf(this.#cells(column), (cell) => /\d/.test(cell)) > 0.5;
    // A count says more than "in stock".
    if (this.#of('quantity').some((column) => !column.claim.warehouse && isCounted(column)))
      this.#drop(
        ({ role, basis, warehouse }, column) =>
          role === 'quantity' && basis === 'hunch' && !warehouse && !isCounted(column),
      );
    const plain = this.#of('quantity').filter(({ claim }) => !claim.warehouse);
    const surer = plain.filter(({ header }) => !isBareQuantity(header)).map((column) => ({ ...column }));
    this.#keepBest('quantity', plain);
    const [total] = this.#of('quantity').filter(({ claim }) => !claim.warehouse);
    if (total?.isOpen && !kindsIn(total.header).has('available')) {
      const rivals = surer.filter(
        ({ at, header }) => at !== total.at && (isBareQuantity(total.header) || kindsIn(header).has('available')),
      );
      this.#suggest(rivals);
    }

    // Such headers name warehouses, unless a total says otherwise. A lone `Acme Qty` may count anything.
    const guessed = named.filter(({ claim }) => isGuessed(claim));
    const areApart = new Set(named.map(({ claim }) => headerKey(claim.warehouse ?? ''))).size === named.length;
    const isTheirSum = total !== undefined && isGuessed(total.claim) && this.#addUp(named, total);
    const [lone] = named.length === 1 && !total && kindsIn(named[0]?.header ?? '').has('stock') ? guessed : [];
    if (lone) lone.claim = { ...lone.claim, isDoubtful: true };
    if ((named.length > 1 || lone) && areApart && !this.#has('warehouse') && (!total || isTheirSum)) {
      this.#drop((_, column) => column === total);
    } else {
      if (!total) this.#suggest(guessed);
      for (const column of guessed as Column[]) column.claim = undefined;
    }
  }

  #addUp(parts: readonly Column[], total: Column): boolean {
    const figure = (cells: readonly string[], { at }: Column): number => Number(cells[at]?.replace(',', '.')) || 0;
    const isSum = (cells: readonly string[]): boolean =>
      Math.abs(parts.reduce((sum, part) => sum + figure(cells, part), 0) - figure(cells, total)) < 1e-6;
    return this.#sample.rows.every(isSum);
  }

  /** A location is a warehouse, unless the table has another, or its values are missing or are places within one. */
  #settlePlaces(): void {
    const places = this.#of('warehouse');
    const locations = places.filter(({ claim }) => claim.rank === LOCATION_RANK);
    for (const column of locations) {
      const cells = this.#cells(column);
      if (locations.length < places.length || (cells.length === 0 && this.#sample.rows.length > 0) || areBins(cells))
        column.claim = { ...column.claim, role: 'bin' };
    }
    // Two plants may each have a warehouse 0001, and neither figure may replace the other.
    if (!places.some(({ claim }) => claim.rank < SITE_RANK)) return;
    for (const column of places) if (column.claim.rank === SITE_RANK) column.claim = { ...column.claim, role: 'bin' };
  }

  /** Where one number has several brands but one manufacturer, the brands are those of the machines that it fits. */
  #settleBrand(): void {
    const [[sku], brands] = [this.#of('sku'), this.#of('brand')];
    if (!sku || brands.length < 2) return;
    const rows = this.#sample.rows.filter((cells) => cells[sku.at]);
    const pairs = ({ at }: Column): number => new Set(rows.map((cells) => `${cells[sku.at]}\n${cells[at]}`)).size;
    const parts = pairs(sku);
    const steady = brands.filter((column) => pairs(column) === parts && this.#cells(column).length >= rows.length);
    if (steady.length > 0) this.#drop(({ role }, column) => role === 'brand' && pairs(column) > parts);
  }

  /** What only qualifies another field is an attribute without it. */
  #dropUnsupported(): void {
    if (!this.#has('price')) this.#drop(({ role }) => role === 'price_unit' || role === 'min_quantity');
    if (!this.#has('quantity'))
      this.#drop((claim) => claim.role === 'bin' || (claim.role === 'warehouse' && isGuessed(claim)));
    if (!isOfParts(this.columns)) this.#drop(({ role, basis }) => role === 'sku' && basis === 'hunch');
    if (this.#has('sku')) return;
    this.#drop(
      (claim, { header }) =>
        isGuessed(claim) && !isLinkRole(claim.role) && claim.role !== 'brand' && !isBareQuantity(header),
    );
  }
}

function isBareQuantity(header: string): boolean {
  return isMadeOf(header, ['quantity'], ['unit']);
}

function isLeastOrder(header: string): boolean {
  const allowed: WordKind[] = ['order', 'quantity', 'unit', 'buyer', 'filler'];
  return (
    isMadeOf(header, ['moq', 'minimum'], allowed) ||
    (isMadeOf(header, ['order'], allowed) && kindsIn(header).has('quantity'))
  );
}
