import type { Item } from '../items/item.ts';
import type { Key } from '../keys.ts';
import { sameLinks } from '../links/links.ts';
import { sameTexts } from '../lists.ts';
import { BEFORE_KEY, changeLabelsOf, labelsOf, type Tag, upkeepLabelsOf } from './tags.ts';

const TAGGED_FIELDS = ['isProduct', 'name', 'bare', 'ean', 'oe', 'mpn', 'alternative'] as const;

/** Many tags of a batch share a label, so sorting the labels is quicker than sorting the tags. */
type KeysByLabel = Map<string, Key[]>;

/**
 * The tags that some writes remove and add. If the writes are sorted by key, both lists are sorted too, so that a store
 * inserts each tag beside the one before.
 */
export function tagChanges(writes: readonly { previous: Item | null; item: Item }[]): { removed: Tag[]; added: Tag[] } {
  const [removed, added]: [KeysByLabel, KeysByLabel] = [new Map(), new Map()];
  for (const { previous, item } of writes) {
    const labelsThatMayDiffer = previous && haveSameSearchLabels(previous, item) ? changeLabelsOf : labelsOf;
    const now = labelsThatMayDiffer(item);
    const old = previous && labelsThatMayDiffer(previous);
    gather(added, old ? without(old, now) : now, item.key);
    if (old) gather(removed, without(now, old), item.key);
  }
  return { removed: inOrder(removed), added: inOrder(added) };
}

/**
 * A quick test that saves making most labels when only a price or a count has changed. A false answer is always safe,
 * since all labels are then compared.
 */
function haveSameSearchLabels(a: Item, b: Item): boolean {
  return (
    TAGGED_FIELDS.every((field) => a.view[field] === b.view[field]) &&
    sameTexts(a.view.partNames, b.view.partNames) &&
    sameLinks(a.view.links, b.view.links) &&
    `${upkeepLabelsOf(a)}` === `${upkeepLabelsOf(b)}`
  );
}

function without(unwanted: readonly string[], labels: readonly string[]): string[] {
  const set = new Set(unwanted);
  return labels.filter((label) => !set.has(label));
}

function gather(keysByLabel: KeysByLabel, labels: readonly string[], key: Key): void {
  for (const label of labels) {
    const keys = keysByLabel.get(label);
    if (!keys) keysByLabel.set(label, [key]);
    else if (keys[keys.length - 1] !== key) keys.push(key);
  }
}

function inOrder(keysByLabel: KeysByLabel): Tag[] {
  const tags: Tag[] = [];
  for (const label of [...keysByLabel.keys()].sort()) {
    const start = label + BEFORE_KEY;
    for (const key of keysByLabel.get(label) as Key[]) tags.push(start + key);
  }
  return tags;
}
