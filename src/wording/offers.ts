/** An offer's terms and what an order from it costs, as both the command line and the page give them. */
import type { AnnouncedPrice, Offer, Seller, SourceKind } from '../model/schemas/index.ts';
import { countOf, formatNumber, formatPrice, formatStock, listOf } from './values.ts';

export const KIND_NAMES: Record<SourceKind, string> = { own: 'our own', supplier: 'a supplier' };

/** "1+ 0.98, 10+ 0.83". */
export function formatBreaks({ breaks = [] }: Pick<Offer, 'breaks'>): string {
  const priceOf = (price: string | null): string => formatPrice({ price, currency: null }) ?? 'on request';
  return breaks.map(({ min_quantity, price }) => `${formatNumber(min_quantity)}+ ${priceOf(price)}`).join(', ');
}

/** "acme at 12.50 EUR". */
export function describeOffer(offer: Offer): string {
  return offer.price === null ? offer.source : `${offer.source} at ${formatPrice(offer)}`;
}

/** Empty where the source gives no stock, which is not the same as having none. Most suppliers name no warehouse. */
export function formatOfferedStock({ stock }: Pick<Offer, 'stock'>): string {
  const warehouses = Object.keys(stock);
  if (warehouses.length === 0) return '';
  if (formatStock(stock) === '') return 'none';
  return `${warehouses}` === 'default' ? formatNumber(stock.default ?? 0) : formatStock(stock);
}

/** What an offer says beyond its price, breaks and stock: a line for its terms, and one for each price to come. */
export function termsOf(offer: Offer): string[] {
  const { min_order, order_multiple, lead_days, announced = [] } = offer;
  const terms = [
    ...remarksOnPrice(offer),
    ...(min_order === undefined ? [] : [`minimum order ${formatNumber(min_order)}`]),
    ...(order_multiple === undefined ? [] : [`in multiples of ${formatNumber(order_multiple)}`]),
    ...(lead_days === undefined ? [] : [`lead time ${countOf(lead_days, 'day')}`]),
  ];
  return [terms.join(', '), ...announced.map(describeAnnounced)].filter(Boolean);
}

/** The terms, and a line for the source's own attributes. */
export function detailsOf(offer: Offer): string[] {
  const attributes = Object.entries(offer.attributes ?? {}).map(([name, value]) => `${name}: ${value}`);
  return [...termsOf(offer), listOf(attributes)].filter(Boolean);
}

function remarksOnPrice({ list_price, currency, discount, price_until }: Offer | AnnouncedPrice): string[] {
  return [
    ...(list_price ? [`list price ${formatPrice({ price: list_price, currency })}`] : []),
    ...(discount ? [`discount ${discount}%`] : []),
    ...(price_until ? [`valid until ${price_until}`] : []),
  ];
}

/** "from 2027-03-01: 44.00 EUR (1+ 44.00, 100+ 40.00), valid until 2027-05-31". */
export function describeAnnounced(price: AnnouncedPrice): string {
  const breaks = price.breaks ? ` (${formatBreaks(price)})` : '';
  return [`from ${price.price_from}: ${formatPrice(price)}${breaks}`, ...remarksOnPrice(price)].join(', ');
}

function formatTotal({ total, currency }: Seller): string | null {
  return formatPrice({ price: total, currency });
}

export function formatLeadTime({ lead_days }: Pick<Seller, 'lead_days'>): string | null {
  return lead_days === null ? null : countOf(lead_days, 'day');
}

/** The columns of a table that shows whom one part can be ordered from. */
export const SELLER_COLUMNS: { title: string; isFigure?: true; cell(seller: Seller): string | null }[] = [
  { title: 'From', cell: ({ source }) => source },
  { title: 'Quantity', isFigure: true, cell: ({ quantity }) => formatNumber(quantity) },
  { title: 'Net price', isFigure: true, cell: (seller) => formatPrice(seller) ?? 'no price' },
  { title: 'Total', isFigure: true, cell: formatTotal },
  { title: 'Their stock', cell: formatOfferedStock },
  { title: 'Lead time', cell: formatLeadTime },
];

/** The list has the cheapest first only as far as its prices can be compared, which a reader must be told. */
export function notesOnCurrencies(sellers: readonly Seller[]): string[] {
  const priced = sellers.filter(({ price }) => price !== null);
  if (new Set(priced.map(({ currency }) => currency)).size < 2) return [];
  const unnamed = priced.filter(({ currency }) => currency === null).map(({ source }) => source);
  if (unnamed.length === 0) return ['Two currencies are compared only if the catalog has a rate for both.'];
  return [`Not compared: the prices of ${listOf(unnamed, 'and')} name no currency. Import the list again with one.`];
}

/** The columns in one line: "acme: 15 at 2.00 EUR, total 30.00 EUR, their stock 500, lead time 3 days". */
export function describeSeller(seller: Seller): string {
  const [price, stock, leadTime] = [formatPrice(seller), formatOfferedStock(seller), formatLeadTime(seller)];
  return [
    `${seller.source}: ${formatNumber(seller.quantity)}${price ? ` at ${price}` : ''}`,
    ...(price ? [`total ${formatTotal(seller)}`] : []),
    ...(stock ? [`their stock ${stock}`] : []),
    ...(leadTime ? [`lead time ${leadTime}`] : []),
  ].join(', ');
}
