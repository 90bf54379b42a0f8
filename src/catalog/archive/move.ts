import { invalidOption, throwIfAborted } from '../../model/errors.ts';
import { isDue, revived, stubOf } from '../../model/items/archiving.ts';
import type { ArchiveLocation } from '../../model/items/facts.ts';
import type { Item } from '../../model/items/item.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import type { ArchiveOptions, ArchiveReport, RestoreReport } from '../../model/schemas/index.ts';
import { durationOf, timeOf } from '../../model/time.ts';
import type { Store } from '../../stores/store.ts';
import { withTrueStamps } from '../journal/skipped-rows.ts';
import { isPossibleSku } from '../read/identify.ts';
import type { Services } from '../services.ts';
import { editItems } from '../tasks/edit-items.ts';

const SAMPLE = 10;

export async function archiveProducts(services: Services, options: ArchiveOptions): Promise<ArchiveReport> {
  const { store, archive } = services;
  const { dryRun = false, signal } = options;
  const time = cutoffOf(options);
  const report: ArchiveReport = { archived: 0, before: new Date(time).toISOString(), dryRun, sample: [] };
  const location = dryRun ? null : await archive.prepare(options.to);
  for await (const candidates of seeminglyDue(store, time, signal)) {
    const due = await dueAmong(services, candidates, time);
    const moved = location && due.length > 0 ? await move(services, location, due, time) : due;
    report.archived += moved.length;
    report.sample.push(...moved.slice(0, SAMPLE - report.sample.length).map(({ view }) => view.sku as string));
  }
  if (!dryRun) await store.recover();
  return report;
}

/** The items that are due by their stored stamps. Batches are filled up, since each costs a commit of the journal. */
async function* seeminglyDue(store: Store, time: number, signal: AbortSignal | undefined): AsyncIterable<Item[]> {
  const waiting: Item[] = [];
  for await (const page of store.scan()) {
    throwIfAborted(signal);
    waiting.push(...page.filter((item) => isDue(item, time)));
    if (waiting.length >= store.pace.writes) yield waiting.splice(0);
  }
  yield waiting;
}

/** Those that are due by their true stamps too. They are returned with those, since an archived copy cannot change. */
async function dueAmong(services: Services, items: readonly Item[], time: number): Promise<Item[]> {
  const candidates = items.filter((item) => isDue(item, time));
  if (candidates.length === 0) return [];
  const restamped = await services.journal.reading((view) => withTrueStamps(services, view, candidates));
  return restamped.filter((item) => isDue(item, time));
}

/**
 * First the copy, then the stub, and only if the item is still the one that was copied. A process that dies between
 * the two leaves a copy that nobody reads. A loser cleans up nothing: its copy may be the winner's only one.
 */
async function move(
  services: Services,
  location: ArchiveLocation,
  items: readonly Item[],
  time: number,
): Promise<Item[]> {
  const { archive, journal } = services;
  // A repeated row has to bring its product back, so feeds must know from now on not to skip rows that are this old.
  await journal.commit(({ state }) => {
    const archivedBefore = Math.min(time, state.newest + 1);
    return archivedBefore > state.archivedBefore ? { state: { ...state, archivedBefore }, amendments: [] } : null;
  });
  const moved = new Map<Key, Item>();
  await editItems(
    services,
    items.map(({ key }) => key),
    async (stored) => {
      const due = await dueAmong(services, stored, time);
      if (due.length > 0) await archive.put(due, location);
      for (const { key } of stored) moved.delete(key);
      for (const item of due) moved.set(item.key, item);
      return stored.map((item) => (moved.has(item.key) ? stubOf(moved.get(item.key) as Item, location) : item));
    },
  );
  return [...moved.values()];
}

function cutoffOf({ before, olderThan }: ArchiveOptions): number {
  if (before !== undefined && olderThan === undefined) return timeOf(before, 'before');
  // An `m` could be meant for months.
  const age = /[dwy]\s*$/i.test(olderThan ?? '') ? durationOf(olderThan as string) : Number.NaN;
  if (before === undefined && age >= 0) return Math.max(0, Date.now() - age);
  throw invalidOption('olderThan', 'Give either `before` with a date, or `olderThan` with an age such as 365d.');
}

export async function restoreProducts(
  services: Services,
  skus: readonly string[],
  signal: AbortSignal | undefined,
): Promise<RestoreReport> {
  const { store, archive } = services;
  throwIfAborted(signal);
  const wasArchived = new Map<Key, string>();
  await editItems(services, [...new Set(skus.filter(isPossibleSku).map(keyOf))], async (stored) => {
    const whole = await archive.complete(stored);
    for (const [key, { view }] of whole) wasArchived.set(key, view.sku as string);
    return stored.map((item) => (whole.has(item.key) ? revived(whole.get(item.key) as Item) : item));
  });
  await store.recover();
  return { restored: [...wasArchived.values()], notArchived: skus.filter((sku) => !wasArchived.has(keyOf(sku))) };
}
