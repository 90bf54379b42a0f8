import type { Details, Offer, Seller } from '../../index.ts';
import {
  detailsOf,
  formatBreaks,
  formatLeadTime,
  formatOfferedStock,
  notesOnCurrencies,
  SELLER_COLUMNS,
} from '../../wording/offers.ts';
import { formatPrice } from '../../wording/values.ts';
import { type Column, table, tableWithDetails } from './table.ts';

const OFFER_COLUMNS: Column<Offer>[] = [
  { title: 'Offer of', cell: ({ source }) => source, maxWidth: 30 },
  { title: 'Name', cell: ({ name }) => name, maxWidth: 50 },
  { title: 'Brand', cell: ({ brand }) => brand ?? null, maxWidth: 20 },
  { title: 'Price', cell: formatPrice, align: 'right' },
  { title: 'Status', cell: ({ status }) => status },
  { title: 'Stock', cell: formatOfferedStock },
  { title: 'Breaks', cell: formatBreaks, maxWidth: 200 },
];

export function describeOffers(offers: readonly Offer[]): string[] {
  return tableWithDetails(offers, OFFER_COLUMNS, (offer) =>
    table(detailsOf(offer), [{ cell: (line) => line, maxWidth: 300 }]),
  );
}

/** The part's own offers already show their stock. */
export function describeSupplierStock({ sku, supplierStock }: Details): string[] {
  return table(
    supplierStock.filter((line) => line.sku !== sku),
    [
      { title: 'Number', cell: (line) => line.sku },
      { title: 'Supplier', cell: ({ source }) => source, maxWidth: 30 },
      { title: 'Their stock', cell: formatOfferedStock },
      { title: 'Lead time', cell: formatLeadTime },
    ],
  );
}

export function describeSellers(sellers: readonly Seller[]): string[] {
  const columns = SELLER_COLUMNS.map(
    ({ title, cell, isFigure }): Column<Seller> => ({ title, cell, align: isFigure && 'right' }),
  );
  return [...table(sellers, columns), ...notesOnCurrencies(sellers)];
}
