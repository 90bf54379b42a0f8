import { Frontier, reachable } from './frontier.ts';
import { byKey } from './keys.ts';
import { type Group, isActive, isCollision, isProduct, LinkGraph, type Node } from './link-graph.ts';
import type { ChainAnswers } from './schemas/index.ts';

type Direction = 'next' | 'previous';

/**
 * The chain answers, computed from stated links. Y is *later* than X when links lead from X to Y and none lead back.
 * The graph must hold all that links lead to from a SKU and, for its predecessors, all that leads to it.
 */
export class Chains extends LinkGraph {
  #products: Partial<Record<Direction, Frontier<Group>>> = {};
  #current: Frontier<Group> | undefined;
  #latest: Frontier<Group> | undefined;
  #collisions: Frontier<Group> | undefined;
  readonly #spellings = new Map<Node, string[]>();

  /** The earliest products later than the node. */
  successors(node: Node): Node[] {
    return this.#nearestProducts(node, 'next');
  }

  predecessors(node: Node): Node[] {
    return this.#nearestProducts(node, 'previous');
  }

  /** The latest active products that links lead to, the node included. */
  current(node: Node): Node[] {
    return membersOf(this.#currentFrontier().from([node.group]), isActive);
  }

  /** The latest SKUs that links lead to, the node included. */
  latest(node: Node): Node[] {
    this.#latest ??= new Frontier(this.groups, nextOf, (group) => group.next.length === 0);
    return membersOf(this.#latest.from([node.group]), () => true);
  }

  /** Whether an active product is the node itself, in its loop, or later. */
  hasCurrent(node: Node): boolean {
    return this.#currentFrontier().leadsToStop(node.group);
  }

  isCurrent(node: Node): boolean {
    const isLast = !node.group.next.some((group) => this.#currentFrontier().leadsToStop(group));
    return isActive(node) && isLast && !this.meetsCollision(node);
  }

  /** Whether it is, or links lead to, a number that stands for two parts. No answer beyond that can be trusted. */
  meetsCollision(node: Node): boolean {
    if (!this.hasCollisions) return false;
    this.#collisions ??= new Frontier(this.groups, nextOf, (group) => group.members.some(isCollision));
    return this.#collisions.leadsToStop(node.group);
  }

  answers(node: Node): ChainAnswers {
    if (this.meetsCollision(node)) return { successors: [], current: [], latest: [] };
    return {
      successors: this.spell(this.successors(node), node),
      current: this.spell(this.current(node), node),
      latest: this.spell(this.latest(node), node),
    };
  }

  spell(nodes: readonly Node[], asked: Node): string[] {
    return nodes.map((node) => this.spellingOf(node, asked));
  }

  /**
   * A SKU that no row has named is spelled as in the links to it. Where those differ, only the ones on the way from
   * `asked` decide, so that an answer does not depend on what else was loaded.
   */
  spellingOf(node: Node, asked: Node = node): string {
    if (node.item?.view.sku) return node.item.view.sku;
    let spellings = this.#spellings.get(node);
    if (!spellings) {
      spellings = spellingsIn(node.previous, node);
      this.#spellings.set(node, spellings);
    }
    const isDisputed = spellings.length > 1 && asked !== node;
    return (
      (isDisputed ? spellingsIn(reachable([asked], nextOf), node)[0] : undefined) ??
      spellings[0] ??
      node.linkedAs ??
      node.key
    );
  }

  #currentFrontier(): Frontier<Group> {
    this.#current ??= new Frontier(this.groups, nextOf, (group, beyond) => !beyond && group.members.some(isActive));
    return this.#current;
  }

  #nearestProducts(node: Node, direction: Direction): Node[] {
    const neighbours = node.group[direction];
    if (neighbours.length === 0) return [];
    this.#products[direction] ??= new Frontier(
      direction === 'next' ? this.groups : this.groups.toReversed(),
      (group) => group[direction],
      (group) => group.members.some(isProduct),
    );
    return membersOf(withoutShortcuts(this.#products[direction].from(neighbours), direction), isProduct);
  }
}

export function nextOf<V>(vertex: { next: readonly V[] }): readonly V[] {
  return vertex.next;
}

/** Of A→B, B→C and A→C, C is reached without passing a product, yet it is later than B. */
function withoutShortcuts(groups: Group[], direction: Direction): Group[] {
  if (groups.length < 2) return groups;
  const depthOf = ({ rank }: Group): number => (direction === 'next' ? -rank : rank);
  const deepest = groups.reduce((depth, group) => Math.max(depth, depthOf(group)), Number.NEGATIVE_INFINITY);
  const onwards = (group: Group): Group[] => group[direction].filter((other) => depthOf(other) <= deepest);
  const beyond = reachable(groups.flatMap(onwards), onwards);
  return groups.filter((group) => !beyond.has(group));
}

function membersOf(groups: readonly Group[], keep: (node: Node) => boolean): Node[] {
  const members: Node[] = [];
  for (const group of groups) for (const member of group.members) if (keep(member)) members.push(member);
  return members.length > 1 ? members.sort(byKey) : members;
}

function spellingsIn(sources: Iterable<Node>, target: Node): string[] {
  const spellings = new Set<string>();
  for (const source of sources) for (const link of source.links) if (link.key === target.key) spellings.add(link.sku);
  return [...spellings].sort();
}
