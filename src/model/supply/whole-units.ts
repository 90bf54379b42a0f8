/**
 * How many whole units of an old part the stock can stand in for. In a tree that is a sum, made once from the leaves.
 * Where paths rejoin the sum counts stock twice and is only a bound, so trials find the rest. Half a kit is no use, so
 * a trial that falls short is undone. The exact answer is a packing problem; this takes alternatives in their order,
 * and gives up after a fixed number of steps.
 */
import type { Node } from '../links/link-graph.ts';
import type { Choice, Choices } from './choices.ts';
import type { Ledger } from './ledger.ts';

/** A plan that cannot be worked out. The message says why. */
export class Unplannable extends Error {}

const STEPS = 200_000;

/** It yields what it needs of a part, and is told how many it got: recursion, with the stack kept by `supply`. */
type Search = Generator<[Node, number], number, number>;

export class WholeUnits {
  readonly #choices: Choices;
  readonly #ledger: Ledger;
  /** No more units of a part than this can be had. */
  readonly #bounds = new Map<Node, number>();
  /** The bounds that takings have lowered, to put back when those are undone. */
  readonly #lowered: { node: Node; bound: number; mark: number }[] = [];
  readonly #trees = new Set<Node>();
  readonly #lastStep: number;

  /** @param firstStep the ledger's steps when the search began, where several plans share one limit */
  constructor(choices: Choices, ledger: Ledger, firstStep: number = ledger.steps) {
    this.#choices = choices;
    this.#ledger = ledger;
    this.#lastStep = firstStep + STEPS + 100 * choices.size;
    const waysTo = new Map<Node, number>();
    for (const own of choices.values())
      for (const { node } of own.flat()) waysTo.set(node, (waysTo.get(node) ?? 0) + 1);
    for (const [part, own] of [...choices].reverse()) {
      const units = own.reduce((sum, choice) => sum + this.boundOn(choice), ledger.pieces(part));
      this.#bounds.set(part, Math.min(units, Number.MAX_SAFE_INTEGER));
      if (own.flat().every(({ node }) => waysTo.get(node) === 1 && this.#trees.has(node))) this.#trees.add(part);
    }
  }

  /** Whether just one path leads to each part after this one. The bounds on its choices are then exact. */
  isTree(node: Node): boolean {
    return this.#trees.has(node);
  }

  boundOn(choice: Choice): number {
    return Math.min(...choice.map(({ node, quantity }) => Math.floor((this.#bounds.get(node) as number) / quantity)));
  }

  /** Takes stock for as many of the units as it can, through the choices in their order, and returns how many. */
  supply(choices: readonly Choice[], units: number): number {
    const stack = [this.#anyOf(choices, units)];
    let got = 0;
    for (let search = stack.at(-1); search; search = stack.at(-1)) {
      if (this.#ledger.steps > this.#lastStep)
        throw new Unplannable('its kits and alternatives are too tangled to work out');
      const step = search.next(got);
      if (step.done) {
        got = step.value;
        stack.pop();
      } else {
        stack.push(this.#part(...step.value));
      }
    }
    return got;
  }

  *#part(node: Node, wanted: number): Search {
    const own = this.#ledger.take(node, wanted);
    const got = own + (yield* this.#anyOf(this.#choices.get(node) ?? [], wanted - own));
    const bound = this.#bounds.get(node) as number;
    this.#lowered.push({ node, bound, mark: this.#ledger.mark });
    this.#bounds.set(node, got < wanted ? 0 : bound - got);
    return got;
  }

  *#anyOf(choices: readonly Choice[], units: number): Search {
    let got = 0;
    for (const choice of choices) if (got < units) got += yield* this.#mostOf(choice, units - got);
    return got;
  }

  /** A lone share tells at once how many units it allows. A kit's shares may compete, so there it is a binary search. */
  *#mostOf(choice: Choice, units: number): Search {
    this.#ledger.steps += choice.length;
    const mark = this.#ledger.mark;
    const most = Math.min(units, this.boundOn(choice));
    let [possible, impossible] = [0, most + 1];
    for (let trial = most; trial > 0; ) {
      let allowed = trial;
      for (const [at, { node, quantity }] of choice.entries()) {
        const got = yield [node, trial * quantity];
        if (got === trial * quantity) continue;
        if (choice.length === 1 && got % quantity === 0) return got / quantity;
        // Only the first share was tried with all the stock there is.
        allowed = at === 0 ? Math.floor(got / quantity) : trial - 1;
        break;
      }
      if (allowed === trial) possible = trial;
      else impossible = allowed + 1;
      if (allowed === trial && possible + 1 >= impossible) return trial;
      this.#undo(mark);
      possible = Math.min(possible, impossible - 1);
      trial = choice.length === 1 ? allowed : possible + Math.floor((impossible - possible) / 2);
    }
    return 0;
  }

  #undo(mark: number): void {
    this.#ledger.undo(mark);
    for (let last = this.#lowered.at(-1); last && last.mark > mark; last = this.#lowered.at(-1)) {
      this.#bounds.set(last.node, last.bound);
      this.#lowered.pop();
    }
  }
}
