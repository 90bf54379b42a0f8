import type { Dice } from '../support/dice.ts';
import type { Director, Fate, ParkedCall, Process } from './scheduler.ts';

const MISHAPS: Fate[] = ['fails', 'lands, then fails', 'crashes', 'lands, then crashes'];
const LONGEST_PAUSE = 300;

/** The rates are themselves drawn, since some faults show only in a calm run and others only in a wild one. */
export function randomDirector(dice: Dice, { withFaults }: { withFaults: boolean }): Director {
  const pauses = dice.pick([0, 3, 10, 25]);
  const mishaps = withFaults ? dice.pick([0, 1, 3, 8]) : 0;
  const lostReplies = withFaults ? dice.pick([0, 5, 25]) : 0;
  const wakesAt = new Map<Process, number>();

  function fateOf({ call }: ParkedCall): Fate {
    if (dice.chance(mishaps)) return dice.pick(MISHAPS);
    return 'lostReply' in call && dice.chance(lostReplies) ? 'lands, reported lost' : 'done';
  }

  return (parked, step) => {
    const wakeOf = ({ process }: ParkedCall) => Math.max(step, wakesAt.get(process) ?? 0);
    const soonest = Math.min(...parked.map(wakeOf));
    const next = dice.pick(parked.filter((call) => wakeOf(call) === soonest));
    wakesAt.set(next.process, dice.chance(pauses) ? step + dice.between(1, LONGEST_PAUSE) : 0);
    return { next, fate: fateOf(next) };
  };
}

/** Calls go in the order in which they came, and only the one at step `at` meets with `fate`. */
export function failingAt(at: number, fate: Fate): Director {
  return (parked, step) => ({ next: parked[0] as ParkedCall, fate: step === at ? fate : 'done' });
}
