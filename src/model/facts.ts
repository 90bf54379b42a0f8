/**
 * What is stored about one SKU: for each source, the statements that no newer one has made pointless.
 *
 * Merging only ever moves an account upwards in a fixed order, so it is commutative and idempotent. That one property
 * is why feeds may come in any order, at once, and twice. Facts are never changed in place.
 */

import type { Key } from './keys.ts';
import { NONE } from './lists.ts';
import type { LinkTerms } from './row.ts';
import type { FieldChange } from './schemas/index.ts';
import type { Stamp } from './stamps.ts';

export interface Facts {
  readonly accounts: readonly Account[];
  /** A denormalised copy of the chain. Only a hint for fetching: no answer comes from it. */
  readonly chain?: readonly string[] | undefined;
  /** Set on a stub: where the product's description is, and the revision at which it went there. */
  readonly archived?: { readonly shelf: Shelf; readonly revision: number } | undefined;
  /** The id that it had before an undo removed it, and gets again if it comes back. */
  readonly formerId?: number | undefined;
  /** Oldest first: those of unfinished tasks, and the last. */
  readonly receipts?: readonly Receipt[] | undefined;
}

/** The catalog's own store, or the one other store that it archives to. */
export type Shelf = 'here' | 'elsewhere';

/** What one source says, in one feed or in all. Sources are kept apart so that one can withdraw and let another show. */
export interface Account {
  readonly source: Key;
  /** At most one for each feed, and no two hold the same slot. */
  readonly statements: readonly Statement[];
  readonly links: readonly LinkStatement[];
  /** How its links spell the SKU, while it has no row for it. */
  readonly spelling: string | undefined;
  /** The step of the undo that last rebuilt it, or 0. Earlier steps leave it alone. */
  readonly rebuiltAt: number;
}

export interface Statement {
  readonly feed: Stamp;
  readonly values: Values;
}

/**
 * A field's name, or a family's sign and a key. The sign alone stands for the whole family. Besides:
 * - `sku`: the spelling, which makes the SKU a product;
 * - `listed`: the feed has a row that lists it;
 * - `census`: the feed lists all that its source carries, be this SKU among it or not.
 */
export type Slot = string;
export const ATTRIBUTES = '@';
export const STOCK = '#';
/** Before a hash, it stands for the attributes of a wide header, which would otherwise be withdrawn one by one. */
export const HEADER = '~';

/** The source no longer says anything here. Unlike `null`, it hides nothing that another source says. */
export const WITHDRAWN = false;

/** Attributes and stock carry the spelling of their name, and a price for several pieces its unit. */
export type Named = readonly [name: string, value: string | number];
export type Value = string | Named | true | null | typeof WITHDRAWN;
export type Values = Readonly<Record<Slot, Value>>;

export interface LinkStatement {
  readonly feed: Stamp;
  /** The successor as it was spelled, or `null` for "none". */
  readonly to: string | null | typeof WITHDRAWN;
  readonly terms: LinkTerms | undefined;
}

/** What one write did. It lands with the write, so whoever finishes the task can count it, and count it once. */
export interface Receipt {
  readonly step: number;
  readonly task: number;
  /** The last task before this one that changed what the SKU shows. */
  readonly previous?: number | undefined;
  /** Missing where nothing shows. `linked` is for a number that is no product. */
  readonly kind?: 'created' | 'updated' | 'linked' | 'delisted' | 'removed' | undefined;
  /** Missing where the feed's entry is all that is known, and so tells the changes itself. */
  readonly changes?: readonly FieldChange[] | undefined;
  /** The successors whose links are new, or have new terms. */
  readonly linked?: readonly Key[] | undefined;
  /** A sentence for each link that has ended. */
  readonly replaced?: readonly string[] | undefined;
  /** The feed's entry would have made the item too large. */
  readonly isRefused?: true | undefined;
}

export const NO_FACTS: Facts = { accounts: [] };

export function emptyAccount(source: Key, rebuiltAt = 0): Account {
  return { source, statements: NONE, links: NONE, spelling: undefined, rebuiltAt };
}

export function accountOf(facts: Facts, source: Key): Account {
  for (const account of facts.accounts) if (account.source === source) return account;
  return emptyAccount(source);
}

export function saysNothing({ statements, links }: Account): boolean {
  return statements.length + links.length === 0;
}

/** Of two ways in which links spell a SKU. Any fixed choice would do; this one prefers capitals. */
export function preferredSpelling(a: string | undefined, b: string | undefined): string | undefined {
  return a && !(b && b < a) ? a : b;
}
