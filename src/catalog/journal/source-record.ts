import type { Layout } from '../../feeds/layouts/layout.ts';
import type { Key } from '../../model/keys.ts';
import type { Stamp } from '../../model/merging/stamps.ts';
import type { RunRef } from '../runs/pages.ts';

/** What the store keeps about each source. Removing the source sets most of it to `null`. */
export interface SourceRecord {
  source: Key;
  /** Its name as it was last spelled, and when it became known. */
  known?: { name: string; since: number } | null;
  /** Who last changed it, and when. */
  changed?: { by?: string | undefined; at: string } | null;
  /** The number of its last import that did not fail. */
  lastFeed: number;
  /** The time of its newest feed, which its next undated feed has to come after. */
  newest?: number;
  /** Some feed of it has gone in, and is not undone. */
  isIn?: boolean;
  /** Somebody has given its rank, even if that is 0. */
  isRanked?: boolean;
  /** It is from before sources had kinds, so its feeds are not held to ask for its kind or its rank. */
  isUnasked?: boolean;
  /** What its files in an inbox are, where somebody has said. */
  sends?: 'full' | 'delta' | null;
  expected?: { every: string; since: number } | null;
  /** Newest first. Read both with `knownLayouts`, since the feed of a layout may have been undone. */
  saved?: LayoutRef[] | null;
  /** Missing where its last feed is of format 2, which had no pins. */
  pinned?: LayoutRef[] | null;
  /** Its last feeds that were held for questions, each with the digest of its files. */
  asking?: { feed: number; digest: string }[] | undefined;
  /** Its *base*: a run with the contributions of its expired feeds, merged; and the newest stamp among those feeds. */
  base?: { accounts: RunRef; newest: Stamp } | null | undefined;
}

/** The layout is in its feed's record. Older records of format 2 have it here, and some of them name no feed. */
export interface LayoutRef extends Partial<Layout> {
  feed?: number;
}
