import { isDue, stubOf } from '../../model/archiving.ts';
import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import type { Shelf } from '../../model/facts.ts';
import type { Item } from '../../model/item.ts';
import { encodeFacts } from '../../model/item-codec.ts';
import { byKey, type Key, keyOf } from '../../model/keys.ts';
import { DAY_MS, timeOf } from '../../model/time.ts';
import { LOST, untilWon } from '../../stores/contention.ts';
import type { Store } from '../../stores/store.ts';
import { isPossibleSku } from '../read/suggestions.ts';
import type { Services } from '../services.ts';
import type { ArchiveOptions, ArchiveReport, RestoreReport } from '../types.ts';
import type { Archive } from './archive.ts';

const SAMPLE = 10;
const DAYS: Readonly<Record<string, number>> = { d: 1, w: 7, y: 365 };

export async function archiveProducts({ store, archive }: Services, options: ArchiveOptions): Promise<ArchiveReport> {
  const { dryRun = false, signal } = options;
  const time = cutoffOf(options);
  const report: ArchiveReport = { archived: 0, before: new Date(time).toISOString(), dryRun, sample: [] };
  const shelf = dryRun ? null : await archive.prepare(options.to);
  for await (const page of store.scan()) {
    throwIfAborted(signal);
    const due = page.filter((item) => isDue(item, time));
    const moved = shelf && due.length > 0 ? await move(store, archive, shelf, due, time) : due;
    report.archived += moved.length;
    report.sample.push(...moved.slice(0, SAMPLE - report.sample.length).map(({ view }) => view.sku as string));
  }
  if (!dryRun) await store.recover();
  return report;
}

/**
 * First the copy, then the stub, and only if the item is still the one that was copied. A process that dies between
 * the two leaves a copy that nobody reads. A loser cleans up nothing: its copy may be the winner's only one.
 */
async function move(store: Store, archive: Archive, shelf: Shelf, items: Item[], time: number): Promise<Item[]> {
  const moved: Item[] = [];
  let due = items;
  return untilWon(store, 'the same products', async () => {
    await archive.put(due, shelf);
    const writes = due.map((previous) => {
      const stub = stubOf(previous, shelf);
      return { item: { ...stub, revision: previous.revision + 1 }, text: encodeFacts(stub.facts), previous };
    });
    const losers = new Set(await store.put(writes));
    moved.push(...due.filter(({ key }) => !losers.has(key)));
    due = (await store.get([...losers])).filter((item) => isDue(item, time)).sort(byKey);
    return due.length > 0 ? LOST : moved;
  });
}

function cutoffOf({ before, olderThan }: ArchiveOptions): number {
  if (before !== undefined && olderThan === undefined) return timeOf(before, '--before');
  const [, count, unit = ''] = /^(\d{1,6}) ?([dwy])$/.exec(olderThan?.trim().toLowerCase() ?? '') ?? [];
  if (before === undefined && count) return Math.max(0, Date.now() - Number(count) * (DAYS[unit] as number) * DAY_MS);
  throw new PartlineError(
    'INVALID_OPTION',
    'Give either --before with a date, or --older-than with an age such as 365d.',
  );
}

export async function restoreProducts(
  { store, writer }: Services,
  skus: readonly string[],
  signal: AbortSignal | undefined,
): Promise<RestoreReport> {
  const wasArchived = new Map<Key, string>();
  const revise = (item: Item, stored: Item): Item => {
    if (stored.facts.archived) wasArchived.set(item.key, item.view.sku as string);
    return item;
  };
  const keys = new Set(skus.filter(isPossibleSku).map(keyOf));
  await writer.write(
    [...keys].map((key) => ({ key, revives: true, revise })),
    signal,
  );
  await store.recover();
  return { restored: [...wasArchived.values()], notArchived: skus.filter((sku) => !wasArchived.has(keyOf(sku))) };
}
