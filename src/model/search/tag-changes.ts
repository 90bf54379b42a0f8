import type { Item } from '../items/item.ts';
import type { Key } from '../keys.ts';
import { sameLinks } from '../links/links.ts';
import { stockConflictsIn } from '../merging/conflicts.ts';
import { BEFORE_KEY, changeHeadsOf, headsOf, type Tag } from './tags.ts';

const TAGGED_FIELDS = ['isProduct', 'name', 'bare', 'ean', 'oe', 'mpn', 'alternative'] as const;

/** Many tags of a batch share their head, so they are gathered and sorted by that. */
type KeysByHead = Map<string, Key[]>;

/** The tags that some writes remove and add. Where the writes are in order, so are they, and each lands beside the last. */
export function tagChanges(writes: readonly { previous: Item | null; item: Item }[]): { removed: Tag[]; added: Tag[] } {
  const [removed, added]: [KeysByHead, KeysByHead] = [new Map(), new Map()];
  for (const { previous, item } of writes) {
    const headsThatMayDiffer = previous && areFoundAlike(previous, item) ? changeHeadsOf : headsOf;
    const now = headsThatMayDiffer(item);
    const old = previous && headsThatMayDiffer(previous);
    gather(added, old ? without(old, now) : now, item.key);
    if (old) gather(removed, without(now, old), item.key);
  }
  return { removed: inOrder(removed), added: inOrder(added) };
}

/** Spares a new price or count the making of most tags. It may say no where they are. */
function areFoundAlike(a: Item, b: Item): boolean {
  return (
    TAGGED_FIELDS.every((field) => a.view[field] === b.view[field]) &&
    sameLinks(a.view.links, b.view.links) &&
    !a.facts.corrections === !b.facts.corrections &&
    `${stockConflictsIn(a.facts.contributions)}` === `${stockConflictsIn(b.facts.contributions)}`
  );
}

function without(unwanted: readonly string[], heads: readonly string[]): string[] {
  const set = new Set(unwanted);
  return heads.filter((head) => !set.has(head));
}

function gather(keysByHead: KeysByHead, heads: readonly string[], key: Key): void {
  for (const head of heads) {
    const keys = keysByHead.get(head);
    if (!keys) keysByHead.set(head, [key]);
    else if (keys[keys.length - 1] !== key) keys.push(key);
  }
}

function inOrder(keysByHead: KeysByHead): Tag[] {
  const tags: Tag[] = [];
  for (const head of [...keysByHead.keys()].sort()) {
    const start = head + BEFORE_KEY;
    for (const key of keysByHead.get(head) as Key[]) tags.push(start + key);
  }
  return tags;
}
