import { FIELDS } from '../../model/row.ts';

export const LINK_ROLES = ['chain', 'successor', 'predecessor'] as const;
export const ROLES = ['sku', ...FIELDS, 'warehouse', 'quantity', ...LINK_ROLES] as const;
/** What a column can be read as, other than an attribute. */
export type Role = (typeof ROLES)[number];

/** Each role's headers in ranks: a header counts only where the table has none of an earlier rank. */
const HEADERS: Record<Role, string[]> = {
  sku: [
    `SKU, Part Number, Part No, Part Nr, Part Num, Part #, Part, P/N, Item Number, Item No, Item Code, Variant SKU,
     Product Code, Product Number, Product SKU, Article Number, Article No, Stock Code, Artikelnummer, Artikelnr,
     Art.-Nr., Teilenummer, Teilenr, Sachnummer, Numer katalogowy, Nr katalogowy, Numer części`,
    'Item, Article, Artikel, Indeks, Kod produktu',
  ],
  name: [
    'Name',
    'Product Name, Part Name, Item Name, Bezeichnung, Artikelbezeichnung, Artikelname, Nazwa, Nazwa produktu',
    'Title',
    'Description, Part Description, Item Description, Beschreibung, Opis',
  ],
  category: ['Category', 'Categories, Product Category, Kategorie, Kategoria', 'Warengruppe'],
  type: ['Type', 'Product Type, Typ'],
  price: ['Price', 'Regular price, Variant Price, Unit Price, Preis, Cena', 'List Price, Listenpreis'],
  currency: ['Currency', 'Currency Code, Währung, Waehrung, Waluta'],
  status: ['Status'],
  warehouse: ['Warehouse', 'Lager, Magazyn'],
  quantity: [
    'Quantity',
    'Qty, Stock, Bestand, Lagerbestand, Ilość, On Hand, Qty On Hand, Variant Inventory Qty',
    'Menge',
  ],
  chain: ['Chain, Supersession Chain, Replacement Chain'],
  successor: [
    `Successor, Successors, Superseded By, Superceded By, Superseded To, Part Number Superseded To, SUPER, Replaced By,
     Moved To, New Part Number, New Part No, New Part, New Number, New SKU, Part Number - New, New, Nachfolger,
     Nachfolgeartikel, Folgeartikel, Ersetzt durch, Neue Artikelnummer, Następca`,
  ],
  predecessor: [
    `Predecessor, Predecessors, Replaces, Supersedes, Supercedes, Old Part Number, Old Part No, Old Part, Old Number,
     Old SKU, Part Number - Old, Old, Vorgänger, Vorgaenger, Alte Artikelnummer, Poprzednik`,
  ],
};

export interface KnownHeader {
  role: Role;
  rank: number;
}

const KNOWN = new Map<string, KnownHeader>(
  ROLES.flatMap((role) =>
    HEADERS[role].flatMap((names, rank) => names.split(',').map((name) => [headerKey(name), { role, rank }] as const)),
  ),
);

/** A header without its case, spaces, punctuation and accents. */
export function headerKey(header: string): string {
  return header
    .toLowerCase()
    .normalize('NFKD')
    .replaceAll('ł', 'l')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

export function knownHeader(header: string): KnownHeader | undefined {
  return KNOWN.get(headerKey(header));
}

export function isLinkRole(role: string | undefined): boolean {
  return LINK_ROLES.some((link) => link === role);
}

/** The position of the column that a user names, or -1. An exact spelling goes first. */
export function findColumn(headers: readonly string[], name: string): number {
  const key = headerKey(name);
  const exact = headers.indexOf(name);
  return exact >= 0 || key === '' ? exact : headers.findIndex((header) => headerKey(header) === key);
}
