import type { Day, Status } from './row.ts';

/** A product as lists show it. An unset field is `null`. */
export interface ListedProduct {
  sku: string;
  id: number;
  name: string | null;
  category: string | null;
  type: string | null;
  /** Exact decimal text. */
  price: string | null;
  currency: string | null;
  status: Status;
  archived: boolean;
  /** Warehouse to quantity. */
  stock: Record<string, number>;
  attributes: Record<string, string>;
}

/** Lists of SKUs, sorted by key. */
export interface ChainAnswers {
  /** The earliest products later than this one. Gaps are bridged. */
  successors: string[];
  /** The latest active products that links lead to, this one included. None means "no replacement". */
  current: string[];
  /** The latest SKUs that links lead to, this one included, products or not. */
  latest: string[];
}

/** A link as feeds stated it, whether or not it counts today, and whether or not its successor is a product. */
export interface StatedLink {
  successor: string;
  link_quantity: number;
  link_kind: 'or' | 'and';
  link_from: Day | null;
  /** The last day on which it counts. */
  link_until: Day | null;
  link_two_way: boolean;
}

export interface Product extends ListedProduct, ChainAnswers {
  links: StatedLink[];
}

/** `mentioned`: only links name the SKU. */
export type State = Status | 'archived' | 'mentioned' | 'unknown';
