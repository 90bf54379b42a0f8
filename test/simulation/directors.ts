import type { Dice } from '../support/dice.ts';
import type { Director, Fate, ParkedCall, Process } from './scheduler.ts';

const MISHAPS: Fate[] = ['fails', 'lands, then fails', 'crashes', 'lands, then crashes'];
const LONGEST_PAUSE = 300;

/** The rates are themselves drawn, since some faults show only in a calm run and others only in a wild one. */
export function randomDirector(dice: Dice, { withFaults }: { withFaults: boolean }): Director {
  const pauses = dice.pick([0, 3, 10, 25]);
  const mishaps = withFaults ? dice.pick([0, 1, 3, 8]) : 0;
  const lostReplies = withFaults ? dice.pick([0, 5, 25]) : 0;
  const lateDeaths = withFaults ? dice.pick([0, 0, 50]) : 0;
  const wakesAt = new Map<Process, number>();
  const stragglers = dice.pick([0, 30]);
  const seen = new Set<Process>();

  /** A straggler stops as it turns to its first items, for so long that others start and finish. */
  function pauseStragglers(parked: ParkedCall[], step: number): void {
    for (const { process, call } of parked) {
      if (seen.has(process) || !call.label.startsWith('get ')) continue;
      seen.add(process);
      if (dice.chance(stragglers)) wakesAt.set(process, step + dice.between(LONGEST_PAUSE, 3 * LONGEST_PAUSE));
    }
  }

  function fateOf({ process, call }: ParkedCall): Fate {
    // The worst moment to die is just after writing on the strength of what was read before a pause.
    if (wakesAt.has(process) && call.label.startsWith('put ') && dice.chance(lateDeaths)) return 'lands, then crashes';
    if (dice.chance(mishaps)) return dice.pick(MISHAPS);
    return 'lostReply' in call && dice.chance(lostReplies) ? 'lands, reported lost' : 'done';
  }

  return (parked, step) => {
    pauseStragglers(parked, step);
    const wakeOf = ({ process }: ParkedCall) => Math.max(step, wakesAt.get(process) ?? 0);
    const soonest = Math.min(...parked.map(wakeOf));
    const next = dice.pick(parked.filter((call) => wakeOf(call) === soonest));
    const fate = fateOf(next);
    if (dice.chance(pauses)) wakesAt.set(next.process, step + dice.between(1, LONGEST_PAUSE));
    else if (wakesAt.has(next.process)) wakesAt.set(next.process, step);
    return { next, fate };
  };
}

/** Calls go in the order in which they came, and only the one at step `at` meets with `fate`. */
export function failingAt(at: number, fate: Fate): Director {
  return (parked, step) => ({ next: parked[0] as ParkedCall, fate: step === at ? fate : 'done' });
}
