import { throwIfAborted } from '../../model/errors.ts';
import type { Item } from '../../model/items/item.ts';
import type { Watched } from '../../model/schemas/index.ts';
import { readItems } from '../item-writer.ts';
import type { Services } from '../services.ts';
import { type ItemUpdate, updateItems } from './item-update.ts';
import type { Shard } from './shard.ts';
import type { Slice, WritePlan } from './write-plan.ts';

export interface RehearsalOptions extends Pick<Watched, 'signal'> {
  /** The task is not in the journal, so no item can bear its receipt, whichever task has its number by now. */
  isSupposed: boolean;
  shard: Shard;
  /** Leave out the SKUs that are new. */
  onlyStored?: boolean;
}

/** What a plan would do to the items as they are now. It writes nothing. */
export async function* rehearse(
  services: Services,
  plan: WritePlan,
  { isSupposed, shard, onlyStored, signal }: RehearsalOptions,
): AsyncIterable<Pick<Slice, 'fraction'> & { updates: ItemUpdate[] }> {
  const rehearsed = isSupposed ? { ...plan, task: 0, step: Number.MAX_SAFE_INTEGER } : plan;
  for await (const { work, fraction } of plan.slices(shard, services.store.pace.writes)) {
    throwIfAborted(signal);
    const items = await readItems(
      services.store,
      work.map(({ key }) => key),
    );
    const counts = (_: unknown, at: number): boolean => !onlyStored || (items[at] as Item).revision > 0;
    yield { updates: await updateItems(services, rehearsed, work.filter(counts), items.filter(counts)), fraction };
  }
}
