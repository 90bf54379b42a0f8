/** What an item's index rows hold, and which of them a write makes stale. */
import { type Item, isListed, productOf } from '../../model/items/item.ts';
import { sameDescription } from '../../model/items/view.ts';
import type { Key } from '../../model/keys.ts';
import { tagChanges } from '../../model/search/tag-changes.ts';
import { changeTagsOf, isOfStep, type Tag, tagsOf } from '../../model/search/tags.ts';
import { differIn, indexEntriesOf } from '../index-entries.ts';
import type { Write } from '../store.ts';
import type { Address } from './entity.ts';
import { type CopyPlacement, copyAddresses, copyPlacementOf, reverseAddress, tagAddress } from './index-layout.ts';
import type { VersionedRow } from './put-newer.ts';

/** A longer product is not copied; its rows point to the item instead. */
const COPY_LENGTH = 2000;
/** The text of a live row that holds no copy. */
export const POINTER = 'null';

/**
 * An outbox's note of one write. It names the entries that were right before; those that are right now follow from
 * the item, whatever has happened to it since. A part that is missing did not change. Jobs are stored, so a part
 * must keep its name.
 */
export interface Job {
  key: Key;
  isNew?: true;
  placement?: CopyPlacement | null;
  successors?: readonly Key[];
  /** Only those that are gone. */
  tags?: readonly Tag[];
  /** No other tags are new than those of the change feed. */
  onlyMarks?: true;
}

/** `null` where the write changes no index row, as when it only raises stamps. */
export function jobOf({ item, previous }: Write): Job | null {
  if (!previous) return { key: item.key, isNew: true };
  const [before, after] = [indexEntriesOf(previous), indexEntriesOf(item)];
  const stale: Omit<Job, 'key'> = {};
  // A copy holds the whole product, so it can go stale where it stands.
  const isSameProduct = previous.id === item.id && sameDescription(previous.view, item.view);
  if (!isSameProduct || differIn('stock', before, after) || differIn('offers', before, after)) {
    stale.placement = copyPlacementOf(before);
  }
  if (differIn('successors', before, after)) stale.successors = before.successors;
  const { removed, added } = tagChanges([{ previous, item }]);
  if (removed.length + added.length > 0) stale.tags = removed;
  if (stale.tags && added.every(isOfStep)) stale.onlyMarks = true;
  return Object.keys(stale).length === 0 ? null : { key: item.key, ...stale };
}

/** Tombstones where the job's rows were, then live rows where the item's are; the later of two at an address counts. */
export function rowsOf(job: Job, item: Item): VersionedRow[] {
  const { key, revision } = item;
  const entries = indexEntriesOf(item);
  const rows: VersionedRow[] = [];
  const add = (addresses: Address[], text: string | null): void => {
    for (const address of addresses) rows.push({ address, key, revision, text, isLikelyNew: job.isNew === true });
  };
  add(copyAddresses(key, job.placement ?? null), null);
  if (job.isNew || job.placement !== undefined) add(copyAddresses(key, copyPlacementOf(entries)), copyOf(item));
  const reverseAddresses = (successors: readonly Key[]): Address[] => successors.map((to) => reverseAddress(key, to));
  add(reverseAddresses(job.successors ?? []), null);
  if (job.isNew || job.successors) add(reverseAddresses(entries.successors), POINTER);
  for (const tag of job.tags ?? []) {
    rows.push({ address: tagAddress(tag), key, revision, text: null, isLikelyNew: false, isDeleted: isOfStep(tag) });
  }
  const tags = job.isNew || job.tags ? (job.onlyMarks ? changeTagsOf : tagsOf)(item) : [];
  for (const tag of tags) add([tagAddress(tag)], JSON.stringify(tag));
  return rows;
}

export function allRowsOf(item: Item): VersionedRow[] {
  return rowsOf({ key: item.key, isNew: true }, item);
}

function copyOf(item: Item): string {
  const text = isListed(item) ? JSON.stringify(productOf(item)) : POINTER;
  return text.length <= COPY_LENGTH ? text : POINTER;
}
