/** For so many of a part: what to take from which warehouse, oldest stock first, and what to order. */

import type { Node } from '../links/link-graph.ts';
import type { Plan, ShortLine } from '../schemas/index.ts';
import type { Choice, Choices } from './choices.ts';
import { Ledger } from './ledger.ts';
import type { Prospect } from './prospect.ts';
import { Unplannable, WholeUnits } from './whole-units.ts';

/** No warehouse has this key. */
const NOWHERE = '';

export function planSupply(prospect: Prospect, quantity: number, ledger: Ledger): Plan {
  const { chains, start, older } = prospect;
  const firstMark = ledger.mark;
  let missing = quantity;
  for (const { node, quantity: fills } of [...older, { node: start, quantity: 1 }]) {
    const pieces = ledger.take(node, Math.floor(missing / fills));
    if (pieces > 0) missing -= pieces * fills;
  }
  const ownMark = ledger.mark;
  try {
    const short = passOn(prospect, missing, ledger);
    return { supply: ledger.since(firstMark), short };
  } catch (error) {
    if (!(error instanceof Unplannable)) throw error;
    ledger.undo(ownMark);
    const sku = chains.spellingOf(start);
    const planProblem = `The plan stops at ${sku}: ${error.message}.`;
    return { supply: ledger.since(firstMark), short: [{ sku, quantity: missing }], planProblem };
  }
}

/** Demand flows from older parts to newer ones and adds up where paths rejoin, so each part is visited once. */
export function passOn(prospect: Prospect, quantity: number, ledger: Ledger, firstStep?: number): ShortLine[] {
  const { chains, start, choices, current } = prospect;
  const toOrder = choicesToOrder(choices, current);
  const wholeUnits = new WholeUnits(choices, ledger, firstStep);
  const demand = new Map([[start, quantity]]);
  const pass = (choice: Choice, units: number): void => {
    for (const share of choice) {
      const needed = (demand.get(share.node) ?? 0) + units * share.quantity;
      if (needed > Number.MAX_SAFE_INTEGER)
        throw new Unplannable('the quantities of its links multiply beyond counting');
      demand.set(share.node, needed);
    }
  };
  const short: ShortLine[] = [];
  for (const [node, own] of choices) {
    let missing = demand.get(node) ?? 0;
    missing -= ledger.take(node, missing);
    const onward = toOrder.get(node);
    if (wholeUnits.isTree(node)) {
      // Nothing else can take this stock, so it is enough to ask for it.
      for (const choice of own) {
        const units = Math.min(missing, wholeUnits.boundOn(choice));
        pass(choice, units);
        missing -= units;
      }
    } else if (missing > 0 && !(onward && own.length === 1)) {
      // The choice that gets the rest anyway needs no trial.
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
 * For each part that is not current itself: its first choice that can be ordered whole, else its first that leads to
 * any current product.
 */
function choicesToOrder(choices: Choices, current: ReadonlySet<Node>): Map<Node, Choice> {
  const toOrder = new Map<Node, Choice>();
  const orderable = new Set(current);
  for (const [part, own] of [...choices].reverse()) {
    if (current.has(part)) continue;
    const whole = own.find((choice) => choice.every(({ node }) => orderable.has(node)));
    const choice = whole ?? own.find((shares) => shares.some(({ node }) => current.has(node) || toOrder.has(node)));
    if (whole) orderable.add(part);
    if (choice) toOrder.set(part, choice);
  }
  return toOrder;
}

/** What to order for one of the part, where a kit or a quantity on the way makes that more than one current number. */
export function kitFor(prospect: Prospect): ShortLine[] | null {
  if (prospect.isPlain) return null;
  const { short, planProblem } = planSupply(prospect, 1, new Ledger(NOWHERE));
  return planProblem || (short.length === 1 && short[0]?.quantity === 1) ? null : short;
}
