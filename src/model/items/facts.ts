/**
 * What is stored about one SKU: for each source, the statements that no newer one has made pointless.
 *
 * Merging only ever moves a contribution upwards in a fixed order, so it is commutative and idempotent. That one property
 * is why feeds may come in any order, at once, and twice. Facts are never changed in place.
 */

import type { Key } from '../keys.ts';
import { NONE } from '../lists.ts';
import type { Stamp } from '../merging/stamps.ts';
import type { LinkTerms } from '../rows/row.ts';
import type { FieldChange } from '../schemas/index.ts';

export interface Facts {
  readonly contributions: readonly Contribution[];
  /** What people have set by hand, one for each field. */
  readonly corrections?: readonly Correction[] | undefined;
  /** What correcting and releasing have changed, oldest first. Only the newest are kept. */
  readonly edits?: readonly Edit[] | undefined;
  /** A denormalised copy of the chain. Only a hint for fetching: no answer comes from it. */
  readonly chain?: readonly string[] | undefined;
  /** Set on a stub: where the product's description is, and the revision at which it went there. */
  readonly archived?: { readonly shelf: Shelf; readonly revision: number } | undefined;
  /** The id that it had before an undo removed it, and gets again if it comes back. */
  readonly formerId?: number | undefined;
  /** Oldest first: those of unfinished tasks, and the last. */
  readonly receipts?: readonly Receipt[] | undefined;
  /** Missing where nothing has changed since format 1. */
  readonly changed?: ChangeMarks | undefined;
}

/** At which steps of the journal the export last changed for a SKU. The change feed finds it by these. */
export interface ChangeMarks {
  /** In a way that may show in the answers of all that lead to it. */
  readonly chain?: number | undefined;
  /** In another way, since then. */
  readonly own?: number | undefined;
  /** Spellings that the export once had and no longer has, which a mirror may still hold. */
  readonly gone?: readonly string[] | undefined;
}

/** The catalog's own store, or the one other store that it archives to. */
export type Shelf = 'here' | 'elsewhere';

/** What one source says, in one feed or in all. Sources are kept apart so that one can withdraw and let another show. */
export interface Contribution {
  readonly source: Key;
  /** At most one for each feed, and no two hold the same slot. */
  readonly statements: readonly Statement[];
  readonly links: readonly LinkStatement[];
  /** How its links spell the SKU, while it has no row for it. */
  readonly spelling: string | undefined;
  /** The step of the undo that last rebuilt it, or 0. Earlier steps leave it alone. */
  readonly rebuiltAt: number;
  /** Its source's, as of the item's last write. It is kept only where the item has other contributions. */
  readonly rank?: Rank | undefined;
}

/** `step` is that of the task which set it, so the later of two counts. */
export type Rank = readonly [value: number, step: number];

export interface Correction {
  /** A field of a feed, `successor`, or `attribute:<name>`. */
  readonly field: string;
  readonly values: Values;
  readonly links: readonly LinkStatement[];
  /** How the SKU was spelled, for one that no source spells. */
  readonly spelling?: string | undefined;
  readonly why: string;
  readonly at: string;
  /** What each source said of the field at that time. */
  readonly against: readonly (readonly [source: Key, value: string])[];
}

export interface Edit {
  readonly cause: 'correction' | 'release';
  readonly at: string;
  readonly why: string | null;
  /** The step of the item's last receipt, which places it among the feeds' changes. */
  readonly after: number;
  readonly changes: readonly FieldChange[];
}

export interface Statement {
  readonly feed: Stamp;
  readonly values: Values;
}

/**
 * A field's name, or a family's sign and a key. The sign alone stands for the whole family. Besides:
 * - `sku`: the spelling, which makes the SKU a product;
 * - `bare`: the SKU without the prefix that the import added;
 * - `listed` and a scope: the feed has a row that lists it;
 * - `census` and a scope: the feed lists all that its source carries, be this SKU among it or not.
 */
export type Slot = string;
export const ATTRIBUTES = '@';
export const STOCK = '#';
/** Before a warehouse's key, it stands for the part of the stock family that is there. */
export const STOCK_IN = '%';
/** Before a hash, it stands for the attributes of a wide header, which would otherwise be withdrawn one by one. */
export const HEADER = '~';

/** The source no longer says anything here. Unlike `null`, it hides nothing that another source says. */
export const WITHDRAWN = false;

/** The source once gave a figure for this warehouse, and no longer does. Like `null`, it hides older ones. */
export const SOLD_OUT = true;

/** Attributes and stock carry the spelling of their name, a price its unit or its breaks, and a status its source's word. */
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
  /** How many values of other sources no longer show. */
  readonly overruled?: number | undefined;
  /** The feed's entry would have made the item too large. */
  readonly isRefused?: true | undefined;
}

export const NO_FACTS: Facts = { contributions: [] };

export function emptyContribution(source: Key, rebuiltAt = 0): Contribution {
  return { source, statements: NONE, links: NONE, spelling: undefined, rebuiltAt };
}

export function contributionOf(facts: Facts, source: Key): Contribution {
  for (const contribution of facts.contributions) if (contribution.source === source) return contribution;
  return emptyContribution(source);
}

export function valueIn({ statements }: Contribution, slot: Slot): Value | undefined {
  for (const { values } of statements) if (values[slot] !== undefined) return values[slot];
  return undefined;
}

export function textIn(contribution: Contribution, slot: Slot): string | null {
  const value = valueIn(contribution, slot);
  return typeof value === 'string' ? value : null;
}

export function rankOf({ rank }: Contribution): number {
  return rank?.[0] ?? 0;
}

export function saysNothing({ statements, links }: Contribution): boolean {
  return statements.length + links.length === 0;
}

/** Of two ways in which links spell a SKU. Any fixed choice would do; this one prefers capitals. */
export function preferredSpelling(a: string | undefined, b: string | undefined): string | undefined {
  return a && !(b && b < a) ? a : b;
}
