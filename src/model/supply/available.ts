/** Works out how many of a part the stock can supply, by the same rules as a supply plan. */
import { byKey } from '../keys.ts';
import type { Resolution } from '../schemas/index.ts';
import type { Ledger } from './ledger.ts';
import { propagateDemand } from './plan.ts';
import type { Substitutes } from './substitutes.ts';
import { Unplannable, WholeUnits } from './whole-units.ts';

export function availableFor(
  substitutes: Substitutes,
  ledger: Ledger,
): Pick<Resolution, 'available' | 'availableUnits'> {
  const { following, older } = substitutes;
  const parts = older.length === 0 ? following : [...new Set([...following, ...older.map(({ node }) => node)])];
  const available = parts
    .filter(({ item }) => item?.view.stock.length)
    .sort(byKey)
    .flatMap((node) => ledger.left(node));
  if (available.length === 0) return { available, availableUnits: 0 };
  const savepoint = ledger.savepoint;
  let units = 0;
  // Take the older parts' stock until the rollback below. In a loop an older part is also a later one, and its stock
  // would otherwise count twice.
  for (const { node, quantity: fills } of older) {
    const pieces = ledger.take(node, Number.MAX_SAFE_INTEGER);
    if (pieces > 0) units += pieces * fills;
  }
  units += unitsAhead(substitutes, ledger);
  ledger.rollBackTo(savepoint);
  return { available, availableUnits: Math.min(units, Number.MAX_SAFE_INTEGER) };
}

/** How many units the stock of the part itself, and of the parts that follow it, can supply. */
function unitsAhead(substitutes: Substitutes, ledger: Ledger): number {
  const { start, following, isPlain } = substitutes;
  if (isPlain) return following.reduce((sum, node) => sum + ledger.pieces(node), 0);
  const { choices } = substitutes;
  const sums = new WholeUnits(choices, ledger);
  const own = ledger.pieces(start);
  const bound = (choices.get(start) ?? []).reduce((sum, choice) => sum + sums.boundOn(choice), own);
  if (sums.isTree(start)) return bound;

  // Where paths rejoin, the bound counts some stock twice, so search for the largest order that a plan can fill. Small
  // orders are tried first, so that a search that reaches its limit on work has still found some units.
  const workAtStart = ledger.work;
  let [possible, impossible] = [own, Math.min(bound + 1, Number.MAX_SAFE_INTEGER)];
  while (possible + 1 < impossible) {
    const trial = Math.min(2 * possible + 1, possible + Math.floor((impossible - possible) / 2));
    if (isSupplied(substitutes, trial, ledger, workAtStart)) possible = trial;
    else impossible = trial;
  }
  return possible;
}

function isSupplied(substitutes: Substitutes, units: number, ledger: Ledger, workAtStart: number): boolean {
  const savepoint = ledger.savepoint;
  try {
    return propagateDemand(substitutes, units, ledger, workAtStart).length === 0;
  } catch (error) {
    if (error instanceof Unplannable) return false;
    throw error;
  } finally {
    ledger.rollBackTo(savepoint);
  }
}
