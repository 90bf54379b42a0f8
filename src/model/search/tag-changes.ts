import type { Item } from '../items/item.ts';
import { without } from '../lists.ts';
import { haveSameNumbers, stateLabelsOf, type Tag, tagsOf, tagsWith } from './tags.ts';

/** The tags that some writes remove and add. They are sorted, so that a store inserts each beside the one before. */
export function tagChanges(writes: readonly { previous: Item | null; item: Item }[]): { removed: Tag[]; added: Tag[] } {
  const [removed, added]: [Tag[], Tag[]] = [[], []];
  for (const { previous, item } of writes) {
    if (!previous) {
      for (const tag of tagsOf(item)) added.push(tag);
      continue;
    }
    if (previous.view === item.view && previous.facts.changed === item.facts.changed) continue;
    const tagsThatMayDiffer = haveSameNumbers(previous, item) ? stateTagsOf : tagsOf;
    const [old, now] = [tagsThatMayDiffer(previous), tagsThatMayDiffer(item)];
    added.push(...without(old, now));
    removed.push(...without(now, old));
  }
  return { removed: removed.sort(), added: added.sort() };
}

function stateTagsOf(item: Item): Tag[] {
  return tagsWith(stateLabelsOf(item), item.key);
}
