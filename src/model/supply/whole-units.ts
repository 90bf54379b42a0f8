/**
 * How many whole units of an old part the stock can stand in for. Half a kit is no use, so a trial that falls short is
 * undone. Where kits share stock the exact answer is a packing problem; this takes alternatives in their order, and
 * gives up after a fixed number of steps.
 */
import type { Node } from '../link-graph.ts';
import type { Choice } from './choices.ts';
import type { Ledger } from './ledger.ts';

/** A plan that cannot be worked out. The message says why. */
export class Unplannable extends Error {}

const STEPS = 200_000;

/** It yields what it needs of a part, and is told how many it got: recursion, with the stack kept by `supply`. */
type Search = Generator<[Node, number], number, number>;

export class WholeUnits {
  readonly #choices: ReadonlyMap<Node, Choice[]>;
  readonly #ledger: Ledger;
  /** Parts that cannot supply one more unit, until the ledger is undone to before this mark. Rejoining paths stop here. */
  readonly #exhausted = new Set<Node>();
  readonly #exhaustedAt: { node: Node; mark: number }[] = [];
  #steps: number;

  constructor(choices: ReadonlyMap<Node, Choice[]>, ledger: Ledger) {
    this.#choices = choices;
    this.#ledger = ledger;
    this.#steps = STEPS + 10 * choices.size;
  }

  /** Takes stock for as many of the units as it can, through the choices in their order, and returns how many. */
  supply(choices: readonly Choice[], units: number): number {
    const stack = [this.#anyOf(choices, units)];
    let got = 0;
    for (let search = stack.at(-1); search; search = stack.at(-1)) {
      if (this.#steps-- < 0) throw new Unplannable('its kits and alternatives are too tangled to work out');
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
    if (this.#exhausted.has(node)) return 0;
    const own = this.#ledger.take(node, wanted);
    const got = own + (yield* this.#anyOf(this.#choices.get(node) ?? [], wanted - own));
    if (got < wanted) {
      this.#exhausted.add(node);
      this.#exhaustedAt.push({ node, mark: this.#ledger.mark });
    }
    return got;
  }

  *#anyOf(choices: readonly Choice[], units: number): Search {
    let got = 0;
    for (const choice of choices) if (got < units) got += yield* this.#mostOf(choice, units - got);
    return got;
  }

  /** A lone share tells at once how many units it allows. A kit's shares may compete, so there it is a binary search. */
  *#mostOf(choice: Choice, units: number): Search {
    const mark = this.#ledger.mark;
    const most = Math.min(units, ...choice.map(({ quantity }) => Math.floor(Number.MAX_SAFE_INTEGER / quantity)));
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
      trial = choice.length === 1 ? allowed : Math.floor((possible + impossible) / 2);
    }
    return 0;
  }

  #undo(mark: number): void {
    this.#ledger.undo(mark);
    while ((this.#exhaustedAt.at(-1)?.mark ?? mark) > mark)
      this.#exhausted.delete(this.#exhaustedAt.pop()?.node as Node);
  }
}
