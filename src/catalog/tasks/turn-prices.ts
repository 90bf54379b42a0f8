/**
 * Answers take each price on its own day, but the SQL tables that users query hold what an item showed when it was
 * written. So whoever writes also brings the items up to date whose price has turned since.
 */
import { PartlineError } from '../../model/errors.ts';
import { itemOn } from '../../model/items/item.ts';
import { dueBy, justAfter, keyIn, type Tag } from '../../model/search/tags.ts';
import { dayAt } from '../../model/time.ts';
import type { Services } from '../services.ts';
import { editItems } from './edit-items.ts';

/** The caller's own work has succeeded, so a failure here must not fail its call. The next writer tries again. */
export async function turnPrices(services: Services, signal: AbortSignal | undefined): Promise<void> {
  const { store } = services;
  const today = dayAt(undefined);
  try {
    for (let range = dueBy(today); !signal?.aborted; ) {
      const tags = (await store.findTags([range], store.pace.writes)).flat();
      if (tags.length === 0) return;
      await editItems(services, tags.map(keyIn), (items) => items.map((item) => itemOn(item, today)));
      range = { ...range, from: justAfter(tags.at(-1) as Tag) };
    }
  } catch (error) {
    if (!(error instanceof PartlineError)) throw error;
  }
}
