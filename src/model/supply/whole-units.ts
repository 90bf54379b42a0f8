/**
 * Works out how many whole units of an old part the stock of its successors can replace.
 *
 * If only one path leads to each successor, that is a sum, made once from the latest parts backwards. If paths rejoin,
 * as when two kits need the same bolt, the sum counts that stock twice and is only an upper bound. The answer is then
 * found by trials: take the stock for some units, and roll back if a kit cannot be completed.
 *
 * Finding the true maximum is a packing problem. This search just takes the choices in their order, and gives up after
 * a fixed amount of work.
 */
import type { Node } from '../links/link-graph.ts';
import type { Choice, Choices } from './choices.ts';
import type { Ledger } from './ledger.ts';

/** A plan that cannot be worked out. The message says why. */
export class Unplannable extends Error {}

const MOST_WORK = 200_000;

/**
 * A recursive search, written as a generator so that long chains cannot overflow the call stack. It yields a part and
 * how many pieces it needs, and is resumed with how many it got. `supply` keeps the stack.
 */
type Search = Generator<[Node, number], number, number>;

export class WholeUnits {
  readonly #choices: Choices;
  readonly #ledger: Ledger;
  /** For each part, an upper bound on the units that its own stock and its successors' can supply. */
  readonly #bounds = new Map<Node, number>();
  /** The earlier value of each bound that taking stock has lowered, to put back at a rollback. */
  readonly #lowered: { node: Node; bound: number; savepoint: number }[] = [];
  readonly #trees = new Set<Node>();
  readonly #workLimit: number;

  /**
   * @param workAtStart `ledger.work` when the search began. Trials that pass the same value share one limit on work.
   */
  constructor(choices: Choices, ledger: Ledger, workAtStart: number = ledger.work) {
    this.#choices = choices;
    this.#ledger = ledger;
    this.#workLimit = workAtStart + MOST_WORK + 100 * choices.size;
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
      if (this.#ledger.work > this.#workLimit)
        throw new Unplannable('its kits and alternatives are too tangled to work out');
      const next = search.next(got);
      if (next.done) {
        got = next.value;
        stack.pop();
      } else {
        stack.push(this.#part(...next.value));
      }
    }
    return got;
  }

  *#part(node: Node, wanted: number): Search {
    const own = this.#ledger.take(node, wanted);
    const got = own + (yield* this.#anyOf(this.#choices.get(node) ?? [], wanted - own));
    const bound = this.#bounds.get(node) as number;
    this.#lowered.push({ node, bound, savepoint: this.#ledger.savepoint });
    this.#bounds.set(node, got < wanted ? 0 : bound - got);
    return got;
  }

  *#anyOf(choices: readonly Choice[], units: number): Search {
    let got = 0;
    for (const choice of choices) if (got < units) got += yield* this.#mostOf(choice, units - got);
    return got;
  }

  /**
   * Takes stock for as many units as one choice can supply. For a single part, one trial tells how many that is. The
   * parts of a kit may compete for the same stock, so for a kit it is a binary search.
   */
  *#mostOf(choice: Choice, units: number): Search {
    this.#ledger.work += choice.length;
    const savepoint = this.#ledger.savepoint;
    const most = Math.min(units, this.boundOn(choice));
    let [possible, impossible] = [0, most + 1];
    for (let trial = most; trial > 0; ) {
      let allowed = trial;
      for (const [at, { node, quantity }] of choice.entries()) {
        const got = yield [node, trial * quantity];
        if (got === trial * quantity) continue;
        if (choice.length === 1 && got % quantity === 0) return got / quantity;
        // If the first part falls short, that gives an upper bound, since it had all the stock to itself. A later part
        // may only have lost to the earlier ones, which rules out just this trial.
        allowed = at === 0 ? Math.floor(got / quantity) : trial - 1;
        break;
      }
      if (allowed === trial) possible = trial;
      else impossible = allowed + 1;
      if (allowed === trial && possible + 1 >= impossible) return trial;
      this.#rollBackTo(savepoint);
      possible = Math.min(possible, impossible - 1);
      trial = choice.length === 1 ? allowed : possible + Math.floor((impossible - possible) / 2);
    }
    return 0;
  }

  #rollBackTo(savepoint: number): void {
    this.#ledger.rollBackTo(savepoint);
    for (let last = this.#lowered.at(-1); last && last.savepoint > savepoint; last = this.#lowered.at(-1)) {
      this.#bounds.set(last.node, last.bound);
      this.#lowered.pop();
    }
  }
}
