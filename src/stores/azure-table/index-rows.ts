/** What an item's index rows hold, and which of them a write makes stale. */
import { type Item, isListed, productOf } from '../../model/item.ts';
import type { Key } from '../../model/keys.ts';
import { sameDescription, sameEntries } from '../../model/view.ts';
import type { Write } from '../store.ts';
import type { Address } from './entity.ts';
import {
  copyAddresses,
  type Placement,
  placementOf,
  reverseAddresses,
  similarAddresses,
  successorsOf,
} from './index-layout.ts';
import type { VersionedRow } from './put-newer.ts';

/** A longer product is not copied; its rows point to the item instead. */
const COPY_LENGTH = 2000;
/** The text of a live row that holds no copy. */
export const POINTER = 'null';

/**
 * An outbox's note of one write. It names the rows that were right before; those that are right now follow from the
 * item, whatever has happened to it since. A part that is missing did not change.
 */
export interface Job {
  key: Key;
  isNew?: true;
  placement?: Placement | null;
  successors?: Key[];
}

/** `null` where the write changes no index row, as when it only raises stamps. */
export function jobOf({ item, previous }: Write): Job | null {
  if (!previous) return { key: item.key, isNew: true };
  const job: Job = { key: item.key };
  if (
    previous.id !== item.id ||
    !sameDescription(previous.view, item.view) ||
    !sameEntries(previous.view.stock, item.view.stock)
  ) {
    job.placement = placementOf(previous);
  }
  const successors = successorsOf(previous);
  if (successors.join('\n') !== successorsOf(item).join('\n')) job.successors = successors;
  return job.placement === undefined && job.successors === undefined ? null : job;
}

/** Tombstones where the job's rows were, then live rows where the item's are; the later of two at an address counts. */
export function rowsOf(job: Job, item: Item): VersionedRow[] {
  const { key, revision } = item;
  const rows: VersionedRow[] = [];
  const add = (addresses: Address[], text: string | null): void => {
    for (const address of addresses) rows.push({ address, key, revision, text, isLikelyNew: job.isNew === true });
  };
  add(copyAddresses(key, job.placement ?? null), null);
  add(reverseAddresses(key, job.successors ?? []), null);
  if (job.isNew || job.placement !== undefined) add(copyAddresses(key, placementOf(item)), copyOf(item));
  if (job.isNew || job.successors) add(reverseAddresses(key, successorsOf(item)), POINTER);
  if (job.isNew) add(similarAddresses(key), POINTER);
  return rows;
}

export function allRowsOf(item: Item): VersionedRow[] {
  return rowsOf({ key: item.key, isNew: true }, item);
}

function copyOf(item: Item): string {
  const text = isListed(item) ? JSON.stringify(productOf(item)) : POINTER;
  return text.length <= COPY_LENGTH ? text : POINTER;
}
