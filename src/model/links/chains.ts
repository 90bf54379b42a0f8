import { stateOf } from '../items/item.ts';
import { byKey } from '../keys.ts';
import type { ChainAnswers, State } from '../schemas/index.ts';
import { Frontier, reachable } from './frontier.ts';
import { type Group, isActive, isCollision, isProduct, LinkGraph, type Node } from './link-graph.ts';

type Direction = 'next' | 'previous';
type Test = (node: Node) => boolean;

const ALL = Number.POSITIVE_INFINITY;
const isAny: Test = () => true;

/**
 * Computes the chain answers (`successors`, `current`, `latest`) from stated links. Y is *later* than X when links lead
 * from X to Y and none lead back.
 *
 * The answers for a SKU are right only if the graph holds every item that links lead to from it. For `predecessors`, it
 * must also hold every item that leads to the SKU.
 */
export class Chains extends LinkGraph {
  #products: Partial<Record<Direction, Frontier<Group>>> = {};
  #current: Frontier<Group> | undefined;
  #latest: Frontier<Group> | undefined;
  #collisions: Frontier<Group> | undefined;
  readonly #spellings = new Map<Node, string[]>();
  #lastAsked: { node: Node; following: Set<Node> } | undefined;
  /**
   * Caches which members of a loop pass a test. Otherwise each member of a long loop would test all the others again.
   */
  #passing: Map<Test, Map<Group, Node[]>> | undefined;

  /** The earliest products later than the node. */
  successors(node: Node, most = ALL): Node[] {
    return this.#nearestProducts(node, 'next', most);
  }

  predecessors(node: Node): Node[] {
    return this.#nearestProducts(node, 'previous', ALL);
  }

  /** The latest active products that links lead to, the node included. */
  current(node: Node, most = ALL): Node[] {
    return this.#membersOf(this.#currentFrontier().from([node.group], most), isActive, most);
  }

  /** The latest SKUs that links lead to, the node included. */
  latest(node: Node, most = ALL): Node[] {
    this.#latest ??= new Frontier(this.groups, nextOf, (group) => group.next.length === 0);
    return this.#membersOf(this.#latest.from([node.group], most), isAny, most);
  }

  /** Whether an active product is the node itself, in its loop, or later. */
  hasCurrent(node: Node): boolean {
    return this.#currentFrontier().leadsToStop(node.group);
  }

  isCurrent(node: Node): boolean {
    const isLast = !node.group.next.some((group) => this.#currentFrontier().leadsToStop(group));
    return isActive(node) && isLast && !this.meetsCollision(node);
  }

  /**
   * Whether the node, or one that its links lead to, is a collision: a number that stands for two parts. No chain
   * answer can then be trusted.
   */
  meetsCollision(node: Node): boolean {
    if (!this.hasCollisions) return false;
    this.#collisions ??= new Frontier(this.groups, nextOf, (group) => group.members.some(isCollision));
    return this.#collisions.leadsToStop(node.group);
  }

  answers(node: Node, most = ALL): ChainAnswers {
    if (this.meetsCollision(node)) return { successors: [], current: [], latest: [] };
    return {
      successors: this.spell(this.successors(node, most), node),
      current: this.spell(this.current(node, most), node),
      latest: this.spell(this.latest(node, most), node),
    };
  }

  spell(nodes: readonly Node[], asked: Node): string[] {
    return nodes.map((node) => this.spellingOf(node, asked));
  }

  /**
   * How to spell a SKU in an answer. One that no row has named is spelled as in the links to it. If those links differ,
   * only the ones that can be reached from `asked` decide, so that the answer does not depend on which other items
   * happen to be in the graph.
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
      (isDisputed ? spellingsIn(this.#onTheWay(asked, node.previous), node)[0] : undefined) ??
      spellings[0] ??
      node.linkedAs ??
      node.key
    );
  }

  #onTheWay(asked: Node, nodes: readonly Node[]): Node[] {
    if (this.#lastAsked?.node !== asked) this.#lastAsked = { node: asked, following: reachable([asked], nextOf) };
    const { following } = this.#lastAsked;
    return nodes.filter((node) => following.has(node));
  }

  #membersOf(groups: readonly Group[], test: Test, most: number): Node[] {
    const members: Node[] = [];
    for (const group of groups) for (const member of this.#passingIn(group, test).slice(0, most)) members.push(member);
    return groups.length > 1 ? members.sort(byKey).slice(0, most) : members;
  }

  #passingIn(group: Group, test: Test): Node[] {
    if (group.members.length === 1) return group.members.filter(test);
    this.#passing ??= new Map();
    const loops = this.#passing.get(test) ?? new Map<Group, Node[]>();
    const members = loops.get(group) ?? group.members.filter(test);
    this.#passing.set(test, loops.set(group, members));
    return members;
  }

  #currentFrontier(): Frontier<Group> {
    this.#current ??= new Frontier(this.groups, nextOf, (group, beyond) => !beyond && group.members.some(isActive));
    return this.#current;
  }

  #nearestProducts(node: Node, direction: Direction, most: number): Node[] {
    const neighbours = node.group[direction];
    if (neighbours.length === 0) return [];
    this.#products[direction] ??= new Frontier(
      direction === 'next' ? this.groups : this.groups.toReversed(),
      (group) => group[direction],
      (group) => group.members.some(isProduct),
    );
    return this.#membersOf(withoutShortcuts(this.#products[direction].from(neighbours), direction), isProduct, most);
  }
}

export function stateOfNode(node: Node): State {
  if (node.item && isProduct(node)) return stateOf(node.item);
  return node.isLinked ? 'mentioned' : 'unknown';
}

export function nextOf<V>(vertex: { next: readonly V[] }): readonly V[] {
  return vertex.next;
}

/**
 * Removes each group that lies beyond another of the groups. With the links A→B, B→C and A→C, both B and C are one link
 * from A. But C is later than B, so only B is A's successor.
 */
function withoutShortcuts(groups: Group[], direction: Direction): Group[] {
  if (groups.length < 2) return groups;
  const depthOf = ({ order }: Group): number => (direction === 'next' ? -order : order);
  const deepest = groups.reduce((depth, group) => Math.max(depth, depthOf(group)), Number.NEGATIVE_INFINITY);
  const onwards = (group: Group): Group[] => group[direction].filter((other) => depthOf(other) <= deepest);
  const beyond = reachable(groups.flatMap(onwards), onwards);
  return groups.filter((group) => !beyond.has(group));
}

function spellingsIn(sources: Iterable<Node>, target: Node): string[] {
  const spellings = new Set<string>();
  for (const source of sources) for (const link of source.links) if (link.key === target.key) spellings.add(link.sku);
  return [...spellings].sort();
}
