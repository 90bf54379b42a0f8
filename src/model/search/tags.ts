/**
 * A tag is a text under which every store can find an item. It is a *head* and the item's key, and stores keep
 * tags in order, so all that begin alike are one range. Stored data depends on their spelling.
 *
 * | Head                      | The item                                      |
 * |---------------------------|-----------------------------------------------|
 * | `#<loose number>!<role>`  | has that number, or a group of one            |
 * | `#<loose number>!6<key>`  | links to that key, which may have no item     |
 * | `w<word>!<name's length>` | has that word in its name                     |
 * | `corrected`               | has a correction                              |
 * | `rival <source's hash>`   | has stock that the source and another contest |
 * | `+<step>`                 | changed at that step                          |
 * | `+<step>!`                | changed then, and so may all that lead to it  |
 * | `@<day>!`                 | has other links from that day on              |
 */

import type { Item } from '../items/item.ts';
import { bucketOf, compareKeys, type Key, keyOf, looseKeyOf } from '../keys.ts';
import { LIMITS } from '../limits.ts';
import { turningDaysOf } from '../links/links.ts';
import { stockConflictsIn } from '../merging/conflicts.ts';
import { numbersOf } from '../numbers/numbers.ts';
import type { Day } from '../rows/row.ts';
import { nameTermsOf } from './words.ts';

export type Tag = string;

/** From `from` on, and short of `before`. Both begin with the same two characters. */
export interface TagRange {
  readonly from: string;
  readonly before: string;
}

/** What a number is to an item, the best match first. */
const ROLES = ['sku', 'ean', 'bare', 'mpn', 'oe', 'alternative', 'successor', 'group', 'successor group'] as const;
export type Role = (typeof ROLES)[number];

/** No key holds it, and it sorts before all that can continue a tag. */
export const BEFORE_KEY = '\n';
const LAST_CHARACTER = '\u{10ffff}';
const START = new RegExp(`^.{0,${LIMITS.indexedLength}}`, 'su');
const GROUP = /\p{N}+|[\p{L}\p{M}]+/gu;
const STEP_LENGTH = 8;
const MOST_GROUPS = 8;
const NUMBERS_WITH_GROUPS = 20;

const CORRECTED_HEAD = 'corrected';

export const CORRECTED = CORRECTED_HEAD + BEFORE_KEY;

export function stockConflictPrefix(source: Key): string {
  return stockRivalHead(source) + BEFORE_KEY;
}

/** What the tags begin with of the numbers that begin so, in any punctuation; `null` where it has nothing else. */
export function numberPrefix(number: string): string | null {
  const loose = looseKeyOf(keyOf(number));
  return loose === '' ? null : `#${cut(loose)}`;
}

export function wordPrefix(term: string): string {
  return `w${cut(term)}`;
}

/** The tags of what changed at the steps from `first` to `last`. */
export function changedAt(first: number, last = first): TagRange {
  return { from: stepPrefix(first), before: stepPrefix(last + 1) };
}

/** The tags of the items whose links differ between two days. */
export function relinkedBetween(earlier: Day, later: Day): TagRange {
  return { from: `@${earlier}${LAST_CHARACTER}`, before: `@${later}${LAST_CHARACTER}` };
}

/** An item has a step's tag only once, and a follower who meets a stale one merely gets a product again. */
export function isOfStep(tag: Tag): boolean {
  return tag.startsWith('+');
}

/** Of a change's tag: whether it may show in the answers of all that lead to the item. */
export function isOfChain(tag: Tag): boolean {
  return tag[tag.indexOf(BEFORE_KEY) - 1] === '!';
}

/** Those by which the change feed finds the item. */
export function changeTagsOf(item: Item): Tag[] {
  return tagsWith(changeHeadsOf(item), item.key);
}

export function isWithin(tag: Tag, { from, before }: TagRange): boolean {
  return compareKeys(tag, from) >= 0 && compareKeys(tag, before) < 0;
}

/** No text sorts between the two. */
export function justAfter(tag: Tag): Tag {
  return `${tag}\x01`;
}

export function beginningWith(prefix: string): TagRange {
  return { from: prefix, before: prefix + LAST_CHARACTER };
}

/** The tags of a whole number, without those of other numbers' groups. */
export function wholeNumber(prefix: string): TagRange {
  return { from: `${prefix}!`, before: `${prefix}!${ROLES.indexOf('group')}` };
}

export function keyIn(tag: Tag): Key {
  return tag.slice(tag.indexOf(BEFORE_KEY) + 1);
}

/** Of a number's tag. */
export function roleIn(tag: Tag): Role {
  return ROLES[Number(tag[tag.indexOf('!') + 1])] as Role;
}

/** The key that the tagged item links to, where that is what the tag says. */
export function successorIn(tag: Tag): Key | undefined {
  const isOfSuccessor = tag.startsWith('#') && roleIn(tag).startsWith('successor');
  return isOfSuccessor ? tag.slice(tag.indexOf('!') + 2, tag.indexOf(BEFORE_KEY)) : undefined;
}

/** One text for the tags of all that link to a successor, which sorts after them. Other tags stay as they are. */
export function forAnyPredecessor(tag: Tag): Tag {
  return successorIn(tag) === undefined ? tag : tag.slice(0, tag.indexOf(BEFORE_KEY) + 1) + LAST_CHARACTER;
}

/** Those by which a key is found that only links name, as `forAnyPredecessor` gives them. */
export function tagsOfSuccessor(key: Key): Tag[] {
  const heads: string[] = [];
  addNumber(heads, key, 'successor', 'successor group', key);
  return tagsWith(heads, LAST_CHARACTER);
}

/** An item that an undo has emptied is found by nothing. */
export function isKnown({ view }: Item): boolean {
  return view.isProduct || view.links.length > 0;
}

/** Each once, in no order. */
export function tagsOf(item: Item): Tag[] {
  return tagsWith(headsOf(item), item.key);
}

function tagsWith(heads: readonly string[], key: Key): Tag[] {
  return [...new Set(heads)].map((head) => head + BEFORE_KEY + key);
}

export function changeHeadsOf({ view, facts: { changed } }: Item): string[] {
  const heads = turningDaysOf(view.links).map((day) => `@${day}!`);
  if (changed?.chain) heads.push(`${stepPrefix(changed.chain)}!`);
  if (changed?.own) heads.push(stepPrefix(changed.own));
  return heads;
}

/** Some may come twice. */
export function headsOf(item: Item): string[] {
  const { key, view, facts } = item;
  const heads = changeHeadsOf(item);
  if (isKnown(item)) addNumber(heads, key, 'sku', 'group');
  view.links.forEach((link, at) => {
    addNumber(heads, link.key, 'successor', at < NUMBERS_WITH_GROUPS && 'successor group', link.key);
  });
  if (view.bare !== null) addNumber(heads, view.bare, 'bare', false);
  for (const [at, { kind, number }] of numbersOf(view).slice(0, LIMITS.indexedNumbers).entries()) {
    addNumber(heads, number, kind, kind !== 'ean' && at < NUMBERS_WITH_GROUPS && 'group');
  }
  if (view.name !== null) {
    // Of two names with a word, the shorter is more likely what was meant.
    const length = `!${String(Math.min(view.name.length, 99)).padStart(2, '0')}`;
    for (const term of nameTermsOf(view.name)) heads.push(wordPrefix(term) + length);
  }
  for (const source of stockConflictsIn(facts.contributions)) heads.push(stockRivalHead(source));
  if (facts.corrections) heads.push(CORRECTED_HEAD);
  return heads;
}

/** The number, and what is left of it from each later group on: `wp-1100-b` and `1100-b`. */
function addNumber(heads: string[], number: string, role: Role, groupRole: Role | false, ending = ''): void {
  const whole = numberPrefix(number);
  if (whole === null) return;
  heads.push(`${whole}!${ROLES.indexOf(role)}${ending}`);
  if (!groupRole) return;
  const groups = number.match(GROUP) ?? [];
  for (let at = 1; at < Math.min(groups.length, MOST_GROUPS); at++) {
    const rest = numberPrefix(groups.slice(at).join('')) as string;
    if (rest.length > 2 && rest !== whole) heads.push(`${rest}!${ROLES.indexOf(groupRole)}${ending}`);
  }
}

function stockRivalHead(source: Key): string {
  return `rival ${bucketOf(source, 2 ** 32)}`;
}

function stepPrefix(step: number): string {
  return `+${step.toString(36).padStart(STEP_LENGTH, '0')}`;
}

function cut(text: string): string {
  return text.length <= LIMITS.indexedLength ? text : (START.exec(text)?.[0] as string);
}
