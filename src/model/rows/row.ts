import { keyOf } from '../keys.ts';
import { NUMBER_KINDS } from '../schemas/products.ts';

export const FIELDS = ['name', 'category', 'type', 'price', 'currency', 'status', 'brand', ...NUMBER_KINDS] as const;
export type Field = (typeof FIELDS)[number];

/** Where stock is that names no warehouse. */
export const DEFAULT_WAREHOUSE = 'default';

/** A calendar day, `YYYY-MM-DD`. */
export type Day = string;

/** What a row says about a link beyond its two ends. */
export interface LinkTerms {
  /** How many of the new part replace one of the old. */
  quantity?: number;
  /** `or`: any one successor will do. `and`: all are needed. */
  kind?: 'or' | 'and';
  /** The first day on which the link counts. */
  from?: Day;
  /** The last day on which it counts. */
  until?: Day;
  /** The old part may also fill an order for the new one. */
  twoWay?: boolean;
}

/** From that quantity on, a piece has that price. `null` is on request. */
export type PriceBreak = readonly [from: number, price: string | null];

export interface RowLink {
  old: string;
  /** `null` states that the old part has no successor. */
  new: string | null;
  terms?: LinkTerms;
}

/** The columns a row has, blank or not: they are what a full feed withdraws. A table's rows share one object. */
export interface Columns {
  sku: boolean;
  fields: readonly Field[];
  attributes: readonly string[] | 'all';
  stock: boolean;
  links: boolean;
  /** A SKU's rows are shares, which add up: bins, lots or price breaks. */
  hasShares?: true | undefined;
}

/** Where a row begins in its file. */
export interface Place {
  file: string;
  line: number;
}

/** A record as its file has it, for writing it out again: a table's cells, or else JSON text. */
export type Original = readonly string[] | string;

/**
 * One record of a feed, checked and trimmed, whatever format it came in.
 * A blank is left out; `null` states "empty".
 */
export interface Row extends Place {
  /** `null` in a row that states links only. */
  sku: string | null;
  columns: Columns;
  /** A price is exact decimal text without trailing zeros. */
  fields: Partial<Record<Field, string | null>>;
  /** How many pieces the price is for, where that is not one: decimal text, or `USUAL_UNIT`. */
  priceUnit?: string | undefined;
  breaks?: PriceBreak[];
  /** The source's word for its status, where that is a stage of a life cycle. */
  stage?: string;
  /** In a row that is a share: the key of its bin and lot, which may be empty. */
  bin?: string;
  /** The SKU as the feed has it, where the import puts a prefix before it. */
  bare?: string | undefined;
  attributes: [name: string, value: string | null][] | null;
  stock: [warehouse: string, quantity: number | null][] | null;
  /** A link of a part to itself is among them, without terms, so that the import can point it out. */
  links: RowLink[];
  /** The row's whole chain, oldest first, where it gave one. Its hops are in `links` too. */
  chain?: string[];
  /** The row withdraws what its source said in its columns, even in a delta. */
  replaces?: boolean;
  /** What the report should point out, each as a sentence without its subject, which is the SKU. */
  notes?: readonly string[];
  original?: Original;
}

export interface RejectedRow extends Place {
  cause: string;
  /** The option that would settle it. */
  option?: string | undefined;
  /** Where it is readable: the product then still counts as listed. */
  sku: string | null;
  /** Where it is readable, for a prefix that is taken from it. */
  brand?: string | undefined;
  columns: Columns;
  original?: Original;
}

export function isRejected(row: Row | RejectedRow): row is RejectedRow {
  return 'cause' in row;
}

export function isSelfLink(link: RowLink): boolean {
  return link.new !== null && isSamePart(link.old, link.new);
}

export function isSamePart(a: string, b: string): boolean {
  // Most numbers end in a digit, which has one spelling, so most pairs are told apart without making keys.
  const lastOfA = a.charCodeAt(a.length - 1);
  if (lastOfA >= 0x30 && lastOfA <= 0x39 && lastOfA !== b.charCodeAt(b.length - 1)) return false;
  return keyOf(a) === keyOf(b);
}

/** A row that has stock columns and no others beside its SKU says nothing of what its source carries. */
export function listsProducts(columns: Columns): boolean {
  const hasOthers = columns.fields.length > 0 || columns.attributes.length > 0 || columns.links;
  return columns.sku && (hasOthers || !columns.stock);
}
