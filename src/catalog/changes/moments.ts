/**
 * Which tags lie between two moments. A write bears its step's tag, and a step stays open until its last write has
 * landed. So a follower looks again at each step that was open when it last looked, however slow or dead its writer is.
 */
import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { compareKeys } from '../../model/keys.ts';
import { changedAt, isWithin, justAfter, relinkedBetween, type Tag, type TagRange } from '../../model/search/tags.ts';
import { dayAt } from '../../model/time.ts';
import type { Store } from '../../stores/store.ts';
import type { JournalView } from '../journal/journal-view.ts';
import type { Moment } from './cursor.ts';

const TAGS_AT_ONCE = 10_000;
const DIGEST_LENGTH = 12;

export async function momentOf(store: Store, view: JournalView): Promise<Moment> {
  const steps = view.openSteps().sort((a, b) => a - b);
  // A dead writer's tags may be missing. A follower who may not write gets them when that step is finished.
  if (steps.length > 0) await store.recover().catch(() => {});
  const open: Moment['open'] = [];
  for (const step of steps) open.push([step, await digestOf(store, changedAt(step))]);
  return { step: view.state.lastStep, feed: view.state.lastFeed, day: dayAt(undefined), open };
}

/** In the order of their tags. */
export function rangesBetween(from: Moment, to: Moment): TagRange[] {
  // A step writes an item once, so the same tags mean that it has not moved.
  const digests = new Map(to.open);
  const ranges = from.open.flatMap(([step, digest]) => (digests.get(step) === digest ? [] : changedAt(step)));
  if (to.step > from.step) ranges.push(changedAt(from.step + 1, to.step));
  // Two servers may not agree on the day.
  if (to.day !== from.day) ranges.push(relinkedBetween(...([from.day, to.day].sort() as [string, string])));
  return ranges;
}

/** The first so many that come after one. */
export async function tagsAfter(store: Store, ranges: readonly TagRange[], last: Tag, limit: number): Promise<Tag[]> {
  const next = justAfter(last);
  const rest = ranges
    .filter(({ before }) => compareKeys(next, before) < 0)
    .map((range) => (isWithin(next, range) ? { ...range, from: next } : range));
  return (await store.findTags(rest, limit)).flat().slice(0, limit);
}

async function digestOf(store: Store, range: TagRange): Promise<string> {
  const hash = createHash('sha256');
  for (let last = ''; ; await setImmediate()) {
    const tags = await tagsAfter(store, [range], last, TAGS_AT_ONCE);
    hash.update(tags.join());
    if (tags.length < TAGS_AT_ONCE) return hash.digest('base64url').slice(0, DIGEST_LENGTH);
    last = tags.at(-1) as Tag;
  }
}
