/**
 * Plans how to supply a quantity of a part: what to take from which warehouse, oldest part first, and what to order.
 */

import type { Node } from '../links/link-graph.ts';
import type { Plan, ShortLine } from '../schemas/index.ts';
import type { Choice, Choices } from './choices.ts';
import { Ledger } from './ledger.ts';
import type { Substitutes } from './substitutes.ts';
import { Unplannable, WholeUnits } from './whole-units.ts';

/** No warehouse has this key, so a ledger that is limited to it finds no stock at all. */
const NOWHERE = '';

export function planSupply(substitutes: Substitutes, quantity: number, ledger: Ledger): Plan {
  const { chains, start, older } = substitutes;
  const beforePlan = ledger.savepoint;
  let missing = quantity;
  for (const { node, quantity: fills } of [...older, { node: start, quantity: 1 }]) {
    const pieces = ledger.take(node, Math.floor(missing / fills));
    if (pieces > 0) missing -= pieces * fills;
  }
  const beforeSuccessors = ledger.savepoint;
  try {
    const short = propagateDemand(substitutes, missing, ledger);
    return { supply: ledger.since(beforePlan), short };
  } catch (error) {
    if (!(error instanceof Unplannable)) throw error;
    ledger.rollBackTo(beforeSuccessors);
    const sku = chains.spellingOf(start);
    const planProblem = `The plan stops at ${sku}: ${error.message}.`;
    return { supply: ledger.since(beforePlan), short: [{ sku, quantity: missing }], planProblem };
  }
}

/**
 * Takes stock for a quantity of the part, passes what is missing on to its successors, and returns what must be
 * ordered. Parts are visited from older to newer, and demand adds up where paths rejoin, so each is visited only once.
 */
export function propagateDemand(
  substitutes: Substitutes,
  quantity: number,
  ledger: Ledger,
  workAtStart?: number,
): ShortLine[] {
  const { chains, start, choices, current } = substitutes;
  const toOrder = choicesToOrder(choices, current);
  const wholeUnits = new WholeUnits(choices, ledger, workAtStart);
  const demand = new Map([[start, quantity]]);
  const pass = (choice: Choice, units: number): void => {
    for (const part of choice) {
      const needed = (demand.get(part.node) ?? 0) + units * part.quantity;
      if (needed > Number.MAX_SAFE_INTEGER)
        throw new Unplannable('the quantities of its links multiply beyond counting');
      demand.set(part.node, needed);
    }
  };
  const short: ShortLine[] = [];
  for (const [node, own] of choices) {
    let missing = demand.get(node) ?? 0;
    missing -= ledger.take(node, missing);
    const onward = toOrder.get(node);
    if (wholeUnits.isTree(node)) {
      // Only this part leads to the stock beyond it, so the bounds are exact and no trial is needed. The stock is taken
      // when the loop gets to those parts.
      for (const choice of own) {
        const units = Math.min(missing, wholeUnits.boundOn(choice));
        pass(choice, units);
        missing -= units;
      }
    } else if (missing > 0 && !(onward && own.length === 1)) {
      // Try which choices the stock can fill. That is skipped for a part's only choice if it gets the demand below
      // anyway.
      missing -= wholeUnits.supply(own, missing);
    }
    if (missing === 0) continue;
    if (onward) pass(onward, missing);
    else {
      const sku = chains.spellingOf(node, start);
      short.push({ sku, quantity: missing, ...(!current.has(node) && { noReplacement: true }) });
    }
  }
  return short;
}

/**
 * For each part that is not current, picks the choice that gets the demand which stock cannot fill. That is the first
 * choice whose parts can all be ordered, or else the first that leads to any current product.
 */
function choicesToOrder(choices: Choices, current: ReadonlySet<Node>): Map<Node, Choice> {
  const toOrder = new Map<Node, Choice>();
  const orderable = new Set(current);
  for (const [part, own] of [...choices].reverse()) {
    if (current.has(part)) continue;
    const whole = own.find((choice) => choice.every(({ node }) => orderable.has(node)));
    const choice = whole ?? own.find((parts) => parts.some(({ node }) => current.has(node) || toOrder.has(node)));
    if (whole) orderable.add(part);
    if (choice) toOrder.set(part, choice);
  }
  return toOrder;
}

/**
 * What to order for one piece of the part, whatever the stock. Returns `null` where that is just one piece of one
 * product, with no kit or quantity on the way.
 */
export function kitFor(substitutes: Substitutes): ShortLine[] | null {
  if (substitutes.isPlain) return null;
  const { short, planProblem } = planSupply(substitutes, 1, new Ledger(NOWHERE));
  return planProblem || (short.length === 1 && short[0]?.quantity === 1) ? null : short;
}
