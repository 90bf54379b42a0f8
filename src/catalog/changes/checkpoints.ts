/**
 * Finds the change tags that were written between two checkpoints. Each write tags its item with its journal step, and
 * a step stays open until its last write has landed. A follower therefore rereads every step that was open at its last
 * checkpoint, and misses nothing however slow the writer is, or if it has died.
 */
import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { compareKeys } from '../../model/keys.ts';
import {
  ALL_NUMBERS,
  changedAt,
  isWithin,
  justAfter,
  type Tag,
  type TagRange,
  turnedBetween,
} from '../../model/search/tags.ts';
import { dayAt } from '../../model/time.ts';
import type { Store } from '../../stores/store.ts';
import type { JournalView } from '../journal/journal-view.ts';
import type { Checkpoint } from './cursor.ts';

const TAGS_AT_ONCE = 10_000;
const DIGEST_LENGTH = 12;

export async function checkpointOf(store: Store, view: JournalView): Promise<Checkpoint> {
  const steps = view.openSteps().sort((a, b) => a - b);
  // A writer that died may have stored items without their tags, which `recover` adds. That fails for a follower who
  // may not write, who then gets those items once the step is finished.
  if (steps.length > 0) await store.recover().catch(() => {});
  const open: Checkpoint['open'] = [];
  for (const step of steps) {
    // What the first feed has created shows only in the tags of its numbers.
    const ranges = step === view.state.fillingStep ? [ALL_NUMBERS, changedAt(step)] : [changedAt(step)];
    open.push([step, await digestOf(store, ranges)]);
  }
  return { step: view.state.lastStep, feed: view.state.lastFeed, day: dayAt(undefined), open };
}

/** The ranges of tags that hold the changes between two checkpoints, in sorted order. */
export function rangesBetween(from: Checkpoint, to: Checkpoint): TagRange[] {
  // A step writes each item only once, so an unchanged digest means that it has written nothing more.
  const digests = new Map(to.open);
  const ranges = from.open.flatMap(([step, digest]) => (digests.get(step) === digest ? [] : changedAt(step)));
  if (to.step > from.step) ranges.push(changedAt(from.step + 1, to.step));
  // Dated links and prices may have begun or ended. The days are sorted because two servers' clocks may disagree.
  if (to.day !== from.day) ranges.push(turnedBetween(...([from.day, to.day].sort() as [string, string])));
  return ranges;
}

/** The first `limit` tags in the ranges that sort after `last`. */
export async function tagsAfter(store: Store, ranges: readonly TagRange[], last: Tag, limit: number): Promise<Tag[]> {
  const next = justAfter(last);
  const rest = ranges
    .filter(({ before }) => compareKeys(next, before) < 0)
    .map((range) => (isWithin(next, range) ? { ...range, from: next } : range));
  return (await store.findTags(rest, limit)).flat().slice(0, limit);
}

async function digestOf(store: Store, ranges: readonly TagRange[]): Promise<string> {
  const hash = createHash('sha256');
  for (let last = ''; ; await setImmediate()) {
    const tags = await tagsAfter(store, ranges, last, TAGS_AT_ONCE);
    hash.update(tags.join());
    if (tags.length < TAGS_AT_ONCE) return hash.digest('base64url').slice(0, DIGEST_LENGTH);
    last = tags.at(-1) as Tag;
  }
}
