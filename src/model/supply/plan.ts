/** For so many of a part: what to take from which warehouse, oldest stock first, and what to order. */

import type { Chains } from '../chains.ts';
import type { Node } from '../link-graph.ts';
import type { Plan, ShortLine } from '../schemas/index.ts';
import { type Choice, choicesFrom, twoWayPredecessors } from './choices.ts';
import { Ledger } from './ledger.ts';
import { Unplannable, WholeUnits } from './whole-units.ts';

/** No warehouse has this key. */
const NOWHERE = '';

export function planSupply(chains: Chains, start: Node, quantity: number, ledger: Ledger): Plan {
  const firstMark = ledger.mark;
  let missing = quantity;
  for (const { node, quantity: fills } of [...twoWayPredecessors(start), { node: start, quantity: 1 }]) {
    const pieces = ledger.take(node, Math.floor(missing / fills));
    if (pieces > 0) missing -= pieces * fills;
  }
  const ownMark = ledger.mark;
  try {
    const short = passOn(chains, start, missing, ledger);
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
function passOn(chains: Chains, start: Node, quantity: number, ledger: Ledger): ShortLine[] {
  const choices = choicesFrom(start);
  const current = new Set(chains.current(start));
  const toOrder = choicesToOrder(choices, current);
  const wholeUnits = new WholeUnits(choices, ledger);
  const demand = new Map([[start, quantity]]);
  const short: ShortLine[] = [];
  for (const [node, own] of choices) {
    let missing = demand.get(node) ?? 0;
    missing -= ledger.take(node, missing);
    const onward = toOrder.get(node);
    // The choice that gets the rest anyway needs no trial.
    if (missing > 0 && !(onward && own.length === 1)) missing -= wholeUnits.supply(own, missing);
    if (missing === 0) continue;
    if (!onward) {
      short.push({
        sku: chains.spellingOf(node, start),
        quantity: missing,
        ...(!current.has(node) && { noReplacement: true }),
      });
    }
    for (const share of onward ?? []) {
      const needed = (demand.get(share.node) ?? 0) + missing * share.quantity;
      if (needed > Number.MAX_SAFE_INTEGER)
        throw new Unplannable('the quantities of its links multiply beyond counting');
      demand.set(share.node, needed);
    }
  }
  return short;
}

/**
 * For each part that is not current itself: its first choice that can be ordered whole, else its first that leads to
 * any current product.
 */
function choicesToOrder(choices: ReadonlyMap<Node, Choice[]>, current: ReadonlySet<Node>): Map<Node, Choice> {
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
export function kitFor(chains: Chains, start: Node, following: readonly Node[]): ShortLine[] | null {
  if (following.every(({ links }) => links.every(({ kind, quantity }) => kind === 'or' && quantity === 1))) return null;
  const { short, planProblem } = planSupply(chains, start, 1, new Ledger(NOWHERE));
  return planProblem || (short.length === 1 && short[0]?.quantity === 1) ? null : short;
}
