import { firstDayOf, isDated, isOvertaken, undatedSlot } from '../items/dated-prices.ts';
import {
  ATTRIBUTES,
  HEADER,
  isQuote,
  type Slot,
  SOLD_OUT,
  STOCK,
  STOCK_IN,
  type Statement,
  type Value,
  WITHDRAWN,
} from '../items/facts.ts';
import type { Stamp } from './stamps.ts';

/** Looks up whether an attribute is a column of the wide header that a `HEADER` slot refers to. */
export type HeaderHas = (header: Slot, attribute: Slot) => boolean;

/**
 * Merges two lists of one source's statements: for each slot the newest value wins. Returns `existing` itself if the
 * incoming statements add nothing.
 */
export function mergeStatements(
  existing: readonly Statement[],
  incoming: readonly Statement[],
  headerHas: HeaderHas,
): readonly Statement[] {
  // The common cases need no merging: the incoming statements add nothing, or they replace all that are there.
  const isHeld = (statement: Statement): boolean =>
    existing.some((own) => includes(own, statement) || restates(own, statement));
  if (incoming.every(isHeld)) return existing;
  if (existing.every((statement) => incoming.some((newer) => restates(newer, statement)))) return incoming;
  const newest = incoming.length === 1 ? (incoming[0] as Statement) : undefined;
  if (newest && existing.every((own) => own.feed < newest.feed && !hasSlot(own, isDated))) {
    if (!hasSlot(newest, (slot) => isGroup(slot) || isDated(slot)))
      return [...keeping(existing, (slot) => newest.values[slot] === undefined), newest];
  }

  const winners = new Map<Slot, Statement>();
  for (const statement of existing) for (const slot in statement.values) winners.set(slot, statement);
  for (const statement of incoming) {
    for (const slot in statement.values) {
      if (replaces(statement, winners.get(slot), slot)) winners.set(slot, statement);
    }
  }
  for (const [slot, { feed }] of winners) {
    const overtakes = ([other, statement]: [Slot, Statement]): boolean =>
      isOvertaken(slot, feed, { slot: other, feed: statement.feed });
    if (firstDayOf(slot) !== undefined && [...winners].some(overtakes)) winners.delete(slot);
  }
  // A group slot removes the older slots that it covers. Stock is set to sold out instead, because that must go on
  // hiding other sources' older figures.
  for (const [group, { feed }] of winners) {
    if (!isGroup(group)) continue;
    for (const [slot, statement] of winners) {
      if (statement.feed >= feed || !isInGroup(slot, group, headerHas)) continue;
      if (slot.startsWith(STOCK)) winners.set(slot, { feed, values: { [slot]: SOLD_OUT } });
      else winners.delete(slot);
    }
  }

  let hasChanged = false;
  const byFeed = new Map<Stamp, Record<Slot, Value>>();
  for (const [slot, statement] of winners) {
    hasChanged ||= !existing.includes(statement);
    const values = byFeed.get(statement.feed) ?? {};
    values[slot] = statement.values[slot] as Value;
    byFeed.set(statement.feed, values);
  }
  return hasChanged ? [...byFeed].map(([feed, values]) => ({ feed, values })) : existing;
}

function includes(whole: Statement, part: Statement): boolean {
  if (whole.feed !== part.feed) return false;
  for (const slot in part.values) if (!sameValue(whole.values[slot], part.values[slot])) return false;
  return true;
}

function restates(newer: Statement, older: Statement): boolean {
  if (newer.feed <= older.feed) return false;
  for (const slot in older.values) if (newer.values[slot] === undefined) return false;
  return true;
}

/**
 * Whether a statement takes a slot from the one that has it. The newer feed wins. If both are of the same feed and
 * differ, the incoming one wins; that happens only where an earlier format had stored just a part of the feed's rows.
 */
function replaces(statement: Statement, current: Statement | undefined, slot: Slot): boolean {
  if (current?.feed !== statement.feed) return !current || statement.feed > current.feed;
  return !sameValue(statement.values[slot], current.values[slot]);
}

/**
 * Whether the slot stands for a group of slots: all attributes, all stock, the attributes of one wide header, or one
 * warehouse's stock. A statement of a group slot replaces all older slots in the group.
 */
export function isGroup(slot: Slot): boolean {
  return slot === ATTRIBUTES || slot === STOCK || slot.startsWith(HEADER) || slot.startsWith(STOCK_IN);
}

export function isInGroup(slot: Slot, group: Slot, headerHas: HeaderHas): boolean {
  if (group.startsWith(HEADER)) return slot.startsWith(ATTRIBUTES) && headerHas(group, slot);
  if (group.startsWith(STOCK_IN)) return slot === STOCK + group.slice(1);
  return slot.startsWith(group) || slot.startsWith(group === ATTRIBUTES ? HEADER : STOCK_IN);
}

/** The statements with only some of their slots. */
export function keeping(statements: readonly Statement[], stays: (slot: Slot) => boolean): Statement[] {
  const kept: Statement[] = [];
  for (const { feed, values } of statements) {
    let staying: Record<Slot, Value> | undefined;
    for (const slot in values) {
      if (!stays(slot)) continue;
      staying ??= {};
      staying[slot] = values[slot] as Value;
    }
    if (staying) kept.push({ feed, values: staying });
  }
  return kept;
}

export function hasSlot({ values }: Statement, isWanted: (slot: Slot) => boolean): boolean {
  for (const slot in values) if (isWanted(slot)) return true;
  return false;
}

export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (isQuote(a)) return JSON.stringify(a) === JSON.stringify(b);
  return a === b || (Array.isArray(a) && Array.isArray(b) && a[0] === b[0] && a[1] === b[1]);
}

/** The bare value: `5` for the stock `['Berlin', 5]`. A missing value is given as `WITHDRAWN`, which means the same. */
export function plainValue(value: Value | undefined): string | number | boolean | null {
  if (value === undefined) return WITHDRAWN;
  if (isQuote(value)) return value.amount;
  return typeof value === 'object' && value !== null ? value[1] : value;
}

/** The slot's name in reports, such as `price`, `stock:Berlin` or `attribute:Colour`. */
export function labelOf(slot: Slot, value: Value | undefined): string {
  const name = Array.isArray(value) ? value[0] : slot.slice(1);
  if (slot.startsWith(STOCK)) return `stock:${name}`;
  return slot.startsWith(ATTRIBUTES) ? `attribute:${name}` : undatedSlot(slot);
}
