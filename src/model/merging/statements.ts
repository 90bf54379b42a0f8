import {
  ATTRIBUTES,
  HEADER,
  type Slot,
  SOLD_OUT,
  STOCK,
  STOCK_IN,
  type Statement,
  type Value,
  WITHDRAWN,
} from '../items/facts.ts';
import type { Stamp } from './stamps.ts';

/** Whether the header that a `HEADER` slot stands for has an attribute. */
export type HeaderHas = (header: Slot, attribute: Slot) => boolean;

/** Newest wins, slot by slot. Returns `held` itself where the incoming statements add nothing. */
export function mergeStatements(
  held: readonly Statement[],
  incoming: readonly Statement[],
  headerHas: HeaderHas,
): readonly Statement[] {
  // The usual cases: a feed says again what is held of it, or says anew all that is held.
  if (incoming.every((statement) => held.some((own) => includes(own, statement)))) return held;
  if (held.every((statement) => incoming.some((newer) => restates(newer, statement)))) return incoming;

  const winners = new Map<Slot, Statement>();
  for (const statement of held) for (const slot in statement.values) winners.set(slot, statement);
  for (const statement of incoming) {
    for (const slot in statement.values) {
      if (replaces(statement, winners.get(slot), slot)) winners.set(slot, statement);
    }
  }
  for (const [group, { feed }] of winners) {
    if (!isGroup(group)) continue;
    for (const [slot, statement] of winners) {
      if (statement.feed >= feed || !isInGroup(slot, group, headerHas)) continue;
      if (slot.startsWith(STOCK)) winners.set(slot, { feed, values: { [slot]: SOLD_OUT } });
      else winners.delete(slot);
    }
  }

  let hasNews = false;
  const byFeed = new Map<Stamp, Record<Slot, Value>>();
  for (const [slot, statement] of winners) {
    hasNews ||= !held.includes(statement);
    const values = byFeed.get(statement.feed) ?? {};
    values[slot] = statement.values[slot] as Value;
    byFeed.set(statement.feed, values);
  }
  return hasNews ? [...byFeed].map(([feed, values]) => ({ feed, values })) : held;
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

/** A feed meets its own word with another value only where an earlier format stored a part of its rows. */
function replaces(statement: Statement, rival: Statement | undefined, slot: Slot): boolean {
  if (rival?.feed !== statement.feed) return !rival || statement.feed > rival.feed;
  return !sameValue(statement.values[slot], rival.values[slot]);
}

/** A whole family, a header or a warehouse. It takes the place of all older slots in it. */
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
  return statements.flatMap(({ feed, values }) => {
    const kept = Object.entries(values).filter(([slot]) => stays(slot));
    return kept.length === 0 ? [] : { feed, values: Object.fromEntries(kept) };
  });
}

export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  return a === b || (Array.isArray(a) && Array.isArray(b) && a[0] === b[0] && a[1] === b[1]);
}

/** A value without the name that attributes and stock carry. Saying nothing and withdrawing come to the same. */
export function plainValue(value: Value | undefined): string | number | boolean | null {
  if (value === undefined) return WITHDRAWN;
  return typeof value === 'object' && value !== null ? value[1] : value;
}

/** The slot as people know it. */
export function labelOf(slot: Slot, value: Value | undefined): string {
  const name = typeof value === 'object' && value !== null ? value[0] : slot.slice(1);
  if (slot.startsWith(STOCK)) return `stock:${name}`;
  return slot.startsWith(ATTRIBUTES) ? `attribute:${name}` : slot;
}
