/**
 * What is stored about one SKU: for each source, the statements that no newer one has made pointless.
 *
 * Merging only ever moves facts upwards in a fixed order, so it is commutative and idempotent. That one property
 * is why feeds may come in any order, at once, and twice. Facts are never changed in place.
 */
import type { Key } from './keys.ts';
import type { LinkTerms } from './row.ts';
import type { Stamp } from './stamps.ts';

export interface Facts {
  readonly accounts: readonly Account[];
  /** How links spell a SKU that is no product. */
  readonly spelling?: string | undefined;
  /** A denormalised copy of the chain. Only a hint for fetching: no answer comes from it. */
  readonly chain?: readonly string[] | undefined;
  /** Set on a stub: where the product's description is, and the revision at which it went there. */
  readonly archived?: { readonly shelf: Shelf; readonly revision: number } | undefined;
}

/** The catalog's own store, or the one other store that it archives to. */
export type Shelf = 'here' | 'elsewhere';

/** One source's statements, kept apart so that it can withdraw them and let another's show. */
export interface Account {
  readonly source: Key;
  /** No two of them hold the same slot. */
  readonly statements: readonly Statement[];
  readonly links: readonly LinkStatement[];
  /** A finished full feed of the source. The product is dropped when its last listing is older. */
  readonly seen: Stamp;
  /** Full stock feeds that rejected this product's row, and so withdraw none of its stock. */
  readonly spared: readonly Stamp[];
  /** The full feed that last withdrew stock. Older stock stays out, even from a writer with older watermarks. */
  readonly stockCutoff: Stamp;
}

/** What is left of one row. */
export interface Statement {
  readonly feed: Stamp;
  /** The row's position in its feed. */
  readonly line: number;
  readonly values: Readonly<Record<Slot, Value>>;
}

/**
 * A field's name; `sku` for the spelling, which makes the SKU a product; `listed`; or a family's sign and a key.
 * The sign alone stands for the whole family.
 */
export type Slot = string;
export const ATTRIBUTES = '@';
export const STOCK = '#';

/** The source no longer says anything here. Unlike `null`, it hides nothing that another source says. */
export const WITHDRAWN = false;

/** Attributes and stock carry the spelling of their name. */
export type Named = readonly [name: string, value: string | number];
export type Value = string | Named | true | null | typeof WITHDRAWN;

export interface LinkStatement {
  readonly feed: Stamp;
  /** The successor as it was spelled, or `null` for "none". */
  readonly to: string | null | typeof WITHDRAWN;
  /** 0 without terms: such a link says the same on every line, so stating it again changes nothing. */
  readonly line: number;
  readonly terms: LinkTerms | undefined;
}

export const NO_FACTS: Facts = { accounts: [] };

export function isNewer(a: { feed: Stamp; line: number }, b: { feed: Stamp; line: number }): boolean {
  return a.feed === b.feed ? a.line > b.line : a.feed > b.feed;
}
