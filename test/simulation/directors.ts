import assert from 'node:assert/strict';
import type { Dice } from '../support/dice.ts';
import type { Director, Fate, ParkedCall, Process } from './scheduler.ts';

const MISHAPS: Fate[] = ['fails', 'lands, then fails', 'crashes', 'lands, then crashes'];
const LONGEST_PAUSE = 300;

/** The rates are themselves drawn, since some faults show only in a calm run and others only in a wild one. */
export function randomDirector(dice: Dice, { withFaults }: { withFaults: boolean }): Director {
  const pauses = dice.pick([0, 0, 2, 10]);
  const mishapsInAThousand = withFaults ? dice.pick([0, 0, 5, 20]) : 0;
  const lostReplies = withFaults ? dice.pick([0, 5, 25]) : 0;
  const lateDeaths = withFaults ? dice.pick([0, 0, 50]) : 0;
  const stragglers = dice.pick([0, 30]);
  const hasMetItems = new Set<Process>();
  const hasStraggled = new Set<Process>();

  /** A straggler stops as it turns to its first items, for so long that others start and finish. */
  function pauseStragglers(parked: ParkedCall[], now: number): void {
    for (const { process, call } of parked) {
      if (hasMetItems.has(process) || !call.label.startsWith('get ')) continue;
      hasMetItems.add(process);
      if (!dice.chance(stragglers)) continue;
      hasStraggled.add(process);
      process.wakesAt = now + dice.between(LONGEST_PAUSE / 3, 3 * LONGEST_PAUSE);
    }
  }

  function fateOf({ process, call }: ParkedCall): Fate {
    // The worst moment to die is just after writing on the strength of what was read before a pause.
    if (hasStraggled.has(process) && call.label.startsWith('put ') && dice.chance(lateDeaths)) {
      return 'lands, then crashes';
    }
    if (dice.between(1, 1000) <= mishapsInAThousand) return dice.pick(MISHAPS);
    return 'lostReply' in call && dice.chance(lostReplies) ? 'lands, reported lost' : 'done';
  }

  return (parked, now) => {
    pauseStragglers(parked, now);
    const next = dice.pick(firstAwake(parked, now));
    const fate = fateOf(next);
    const pause = dice.chance(pauses) ? dice.between(1, LONGEST_PAUSE) : 0;
    return { next, fate, pause };
  };
}

/**
 * Calls go in any order, and about half of the processes meet with one mishap, at any of their first so many calls. A short
 * scenario has too few calls for the rates of `randomDirector`.
 */
export function oneMishapEach(dice: Dice, calls: number, mishaps: readonly Fate[] = MISHAPS): Director {
  const inner = randomDirector(dice, { withFaults: false });
  const callsLeft = new Map<Process, number>();
  return (parked, now) => {
    const step = inner(parked, now);
    const left = callsLeft.get(step.next.process) ?? dice.between(0, 2 * calls);
    callsLeft.set(step.next.process, left === 0 || left > calls ? -1 : left - 1);
    return left === 0 ? { ...step, fate: dice.pick(mishaps) } : step;
  };
}

/** Calls go in the order in which they came, and only the one with the number `at` meets with `fate`. */
export function failingAt(at: number, fate: Fate): Director {
  let calls = 0;
  return (parked, now) => ({ next: firstAwake(parked, now)[0] as ParkedCall, fate: calls++ === at ? fate : 'done' });
}

/** The first process stops after `at` calls, until the others have run one after the other. */
export function overtakenAt(at: number): Director {
  let calls = 0;
  return (parked) => {
    const other = parked.find(({ process }) => !process.name.startsWith('#1 '));
    return { next: (calls++ >= at && other) || (parked[0] as ParkedCall), fate: 'done' };
  };
}

/** A process by its number, and the start of the call that it stops at. Without one, it runs to its end. */
export type Turn = [process: number, stopsAt?: string];

export function inTurns(turns: readonly Turn[]): Director {
  let turn = 0;
  return (parked) => {
    for (; ; turn++) {
      const [number, stopsAt] = turns[turn] ?? assert.fail('A process is left after the last turn.');
      const next = parked.find(({ process }) => process.name.startsWith(`#${number} `));
      if (next && !(stopsAt && next.call.label.startsWith(stopsAt))) return { next, fate: 'done' };
    }
  };
}

/** Those that are awake, or else the first to wake. */
function firstAwake(parked: ParkedCall[], now: number): ParkedCall[] {
  const soonest = Math.max(now, Math.min(...parked.map(({ process }) => process.wakesAt)));
  return parked.filter(({ process }) => process.wakesAt <= soonest);
}
