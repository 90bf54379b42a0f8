/** What a task would do to the items. Nothing is written. */
import { throwIfAborted } from '../../model/errors.ts';
import type { Item } from '../../model/items/item.ts';
import type { Key } from '../../model/keys.ts';
import type { Watched } from '../../model/schemas/index.ts';
import { readItems } from '../item-writer.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { Scratch } from '../runs/scratch.ts';
import type { Services } from '../services.ts';
import { type ItemUpdate, updateItems } from './item-update.ts';
import { WHOLE } from './shard.ts';
import { type WritePlan, writePlanOf } from './write-plan.ts';

interface DryRunOptions extends Pick<Watched, 'signal'> {
  /** Leave out the SKUs that are new. */
  onlyKnown?: boolean | undefined;
}

/** `view` is the real journal, which may or may not have the task yet. */
export async function* dryRun(
  services: Services,
  view: JournalView,
  plan: WritePlan,
  { onlyKnown, signal }: DryRunOptions,
): AsyncIterable<{ updates: ItemUpdate[]; fraction: number }> {
  // Another process may have taken the number and the step of a task that is not registered, and left receipts.
  const tried = plan.step > view.state.lastStep ? { ...plan, task: 0, step: Number.MAX_SAFE_INTEGER } : plan;
  const scratch = new Scratch();
  try {
    const read = await readerAfterOpenTasks(services, view, plan.step, scratch);
    for await (const { work, fraction } of plan.slices(WHOLE, services.store.pace.writes)) {
      throwIfAborted(signal);
      const items = await read(work.map(({ key }) => key));
      const isWanted = (_: unknown, at: number): boolean =>
        !onlyKnown || (items[at] as Item).facts.contributions.length > 0;
      const updates = await updateItems(
        services,
        { ...tried, isDry: true },
        work.filter(isWanted),
        items.filter(isWanted),
      );
      yield { updates, fraction };
    }
  } finally {
    await scratch.close();
  }
}

/**
 * Reads items as they will be once the open tasks before a step are finished. Without that, a feed that follows a
 * killed import would be judged against a half-empty catalog, and seem to do no harm.
 */
async function readerAfterOpenTasks(
  services: Services,
  view: JournalView,
  step: number,
  scratch: Scratch,
): Promise<(keys: Key[]) => Promise<Item[]>> {
  const earlier: [WritePlan, Awaited<ReturnType<WritePlan['lookup']>>][] = [];
  for (const { task } of view.state.open.filter((open) => open.step < step)) {
    const plan = await writePlanOf(services.store, view, task);
    earlier.push([plan, await plan.lookup(scratch)]);
  }
  return async (keys) => {
    const stored = await readItems(services.store, keys);
    if (earlier.length === 0) return stored;
    const items = new Map(stored.map((item) => [item.key, item]));
    for (const [plan, workFor] of earlier) {
      const work = await workFor(keys);
      const met = work.map(({ key }) => items.get(key) as Item);
      for (const { after } of await updateItems(services, plan, work, met)) items.set(after.key, after);
    }
    return [...items.values()];
  };
}
