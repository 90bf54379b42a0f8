/** What the stock has for a part, counted as its plan would take it. */
import { byKey } from '../keys.ts';
import type { Resolution } from '../schemas/index.ts';
import type { Ledger } from './ledger.ts';
import { passOn } from './plan.ts';
import type { Prospect } from './prospect.ts';
import { Unplannable, WholeUnits } from './whole-units.ts';

export function availableFor(prospect: Prospect, ledger: Ledger): Pick<Resolution, 'available' | 'availableUnits'> {
  const { following, older } = prospect;
  const parts = older.length === 0 ? following : [...new Set([...following, ...older.map(({ node }) => node)])];
  const available = parts
    .filter(({ item }) => item?.view.stock.length)
    .sort(byKey)
    .flatMap((node) => ledger.left(node));
  if (available.length === 0) return { available, availableUnits: 0 };
  const mark = ledger.mark;
  let units = 0;
  // Taken for the moment, since in a loop an older part also follows.
  for (const { node, quantity: fills } of older) {
    const pieces = ledger.take(node, Number.MAX_SAFE_INTEGER);
    if (pieces > 0) units += pieces * fills;
  }
  units += unitsAhead(prospect, ledger);
  ledger.undo(mark);
  return { available, availableUnits: Math.min(units, Number.MAX_SAFE_INTEGER) };
}

function unitsAhead(prospect: Prospect, ledger: Ledger): number {
  const { start, following, isPlain } = prospect;
  if (isPlain) return following.reduce((sum, node) => sum + ledger.pieces(node), 0);
  const { choices } = prospect;
  const sums = new WholeUnits(choices, ledger);
  const own = ledger.pieces(start);
  const bound = (choices.get(start) ?? []).reduce((sum, choice) => sum + sums.boundOn(choice), own);
  if (sums.isTree(start)) return bound;

  // Where paths rejoin only a plan can tell. Small orders are tried first, so a search that gives up has found some.
  const firstStep = ledger.steps;
  let [possible, impossible] = [own, Math.min(bound + 1, Number.MAX_SAFE_INTEGER)];
  while (possible + 1 < impossible) {
    const trial = Math.min(2 * possible + 1, possible + Math.floor((impossible - possible) / 2));
    if (isSupplied(prospect, trial, ledger, firstStep)) possible = trial;
    else impossible = trial;
  }
  return possible;
}

function isSupplied(prospect: Prospect, units: number, ledger: Ledger, firstStep: number): boolean {
  const mark = ledger.mark;
  try {
    return passOn(prospect, units, ledger, firstStep).length === 0;
  } catch (error) {
    if (error instanceof Unplannable) return false;
    throw error;
  } finally {
    ledger.undo(mark);
  }
}
