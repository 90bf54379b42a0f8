import { ATTRIBUTES, isNewer, type Slot, STOCK, type Statement, type Value, WITHDRAWN } from './facts.ts';

/** Told when an incoming statement meets a different value in a slot. `rival` is missing where the slot was free. */
export type OnDifference = (incoming: Statement, slot: Slot, rival: Statement | undefined, wins: boolean) => void;

/** Newest wins, slot by slot. Returns `held` itself where the incoming statements add nothing. */
export function mergeStatements(
  held: readonly Statement[],
  incoming: readonly Statement[],
  onDifference: OnDifference,
): readonly Statement[] {
  if (incoming.length === 0) return held;
  if (held.length === 0 && incoming.length === 1) return incoming;
  if (held.length === 1 && incoming.length === 1 && restates(incoming[0] as Statement, held[0] as Statement)) {
    return incoming;
  }

  const winners = new Map<Slot, Statement>();
  for (const statement of held) for (const slot in statement.values) winners.set(slot, statement);
  for (const statement of incoming) {
    for (const slot in statement.values) {
      const rival = winners.get(slot);
      const wins = !rival || outranks(statement, slot, rival, slot);
      if (wins) winners.set(slot, statement);
      if (plainValue(statement.values[slot]) !== plainValue(rival?.values[slot])) {
        onDifference(statement, slot, rival, wins);
      }
    }
  }
  for (const family of [ATTRIBUTES, STOCK]) overrideFamily(winners, family);

  const keepWinning = (statement: Statement): Statement | null =>
    without(statement, (slot) => winners.get(slot) !== statement);
  const added = incoming.map(keepWinning).filter((statement) => statement !== null);
  return added.length === 0 ? held : [...held.map(keepWinning).filter((statement) => statement !== null), ...added];
}

/** The usual row of a nightly feed: the same values under a newer stamp. */
function restates(incoming: Statement, held: Statement): boolean {
  if (incoming.feed <= held.feed) return false;
  let slots = 0;
  for (const slot in incoming.values) {
    if (!(slot in held.values) || plainValue(incoming.values[slot]) !== plainValue(held.values[slot])) return false;
    slots++;
  }
  return slots === Object.keys(held.values).length;
}

function overrideFamily(winners: Map<Slot, Statement>, family: Slot): void {
  const whole = winners.get(family);
  if (!whole) return;
  for (const [slot, statement] of winners) {
    if (slot.startsWith(family) && isNewer(whole, statement) && outranks(whole, family, statement, slot)) {
      winners.delete(slot);
    }
  }
}

/** A feed withdraws before it states. The same row again outranks nothing. */
function outranks(a: Statement, aSlot: Slot, b: Statement, bSlot: Slot): boolean {
  const bWithdraws = b.values[bSlot] === WITHDRAWN;
  return a.feed === b.feed && (a.values[aSlot] === WITHDRAWN) !== bWithdraws ? bWithdraws : isNewer(a, b);
}

/** The statement less some slots: itself if none goes, `null` if all do. */
export function without(statement: Statement, goes: (slot: Slot) => boolean): Statement | null {
  let rest: Record<Slot, Value> | null = null;
  let isWhole = true;
  for (const slot in statement.values) {
    if (goes(slot)) {
      isWhole = false;
    } else {
      rest ??= {};
      rest[slot] = statement.values[slot] as Value;
    }
  }
  if (isWhole) return statement;
  return rest && { feed: statement.feed, line: statement.line, values: rest };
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
