import { type Chains, nextOf } from '../links/chains.ts';
import { reachable } from '../links/frontier.ts';
import type { Node } from '../links/link-graph.ts';
import { type Choices, choicesFrom, type PartQuantity, twoWayPredecessors } from './choices.ts';

/**
 * The parts that can stand in for one part. Its available stock, its supply plan and its replacement are all worked out
 * from this.
 */
export class Substitutes {
  readonly chains: Chains;
  readonly start: Node;
  /** The part and all that links lead to. */
  readonly following: readonly Node[];
  /** The older parts that two-way links allow in its place. */
  readonly older: readonly PartQuantity[];
  readonly current: ReadonlySet<Node>;
  /** Whether no link on the way is part of a kit or has a quantity. Any piece of a following part is then one unit. */
  readonly isPlain: boolean;
  #choices: Choices | undefined;

  constructor(chains: Chains, start: Node) {
    this.chains = chains;
    this.start = start;
    this.following = [...reachable([start], nextOf)];
    this.older = twoWayPredecessors(start);
    this.current = new Set(chains.current(start));
    this.isPlain = this.following.every(({ links }) =>
      links.every(({ kind, quantity }) => kind === 'or' && quantity === 1),
    );
  }

  get choices(): Choices {
    this.#choices ??= choicesFrom(this.start);
    return this.#choices;
  }

  /** How many parts and links an answer has to look at. */
  get size(): number {
    const ahead = this.following.reduce((sum, { links }) => sum + 1 + links.length, 0);
    return ahead + this.older.length + this.start.previous.length;
  }
}
