import { type Chains, nextOf } from '../links/chains.ts';
import { reachable } from '../links/frontier.ts';
import type { Node } from '../links/link-graph.ts';
import { type Choices, choicesFrom, type Share, twoWayPredecessors } from './choices.ts';

/** All that can stand in for one part. Its stock figures, its plan and its replacement all start from here. */
export class Prospect {
  readonly chains: Chains;
  readonly start: Node;
  /** The part and all that links lead to. */
  readonly following: readonly Node[];
  readonly older: readonly Share[];
  readonly current: ReadonlySet<Node>;
  /** No kit and no quantity is on the way, so any piece that follows is one unit. */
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

  /** The parts and links that an answer has to look at. */
  get size(): number {
    const ahead = this.following.reduce((sum, { links }) => sum + 1 + links.length, 0);
    return ahead + this.older.length + this.start.previous.length;
  }
}
