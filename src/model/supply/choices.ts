import { byKey } from '../keys.ts';
import { isCollision, type Node, oldestFirst } from '../links/link-graph.ts';
import type { Link } from '../links/links.ts';

/** So many of a part, for one of the part that it replaces. */
export interface Share {
  node: Node;
  quantity: number;
}

/** One way to replace a part: all of these. */
export type Choice = Share[];

export type Choices = ReadonlyMap<Node, Choice[]>;

/**
 * The ways to replace each part that links lead to from the start, in key order; older parts come first in the map.
 * A link that closes a loop is left out, so following choices always ends.
 */
export function choicesFrom(start: Node): Choices {
  const finished = new Map<Node, Choice[]>();
  const path = [{ node: start, edge: start.next.length }];
  const seen = new Set([start]);
  for (let step = path.at(-1); step; step = path.at(-1)) {
    // From the last link to the first, so that the reversed result has siblings in key order.
    const next = step.node.next[--step.edge];
    if (!next) {
      finished.set(step.node, choicesOf(step.node, finished));
      path.pop();
    } else if (!seen.has(next)) {
      seen.add(next);
      path.push({ node: next, edge: next.next.length });
    }
  }
  return new Map([...finished].reverse());
}

/** The `and` links together are one choice, a kit. Each `or` link is a choice of its own. */
function choicesOf({ next, links }: Node, later: ReadonlyMap<Node, unknown>): Choice[] {
  const choices: Choice[] = [];
  const kit: Choice = [];
  for (const [at, node] of next.entries()) {
    const { kind, quantity } = links[at] as Link;
    if (kind === 'or') choices.push([{ node, quantity }]);
    else if (kit.push({ node, quantity }) === 1) choices.push(kit);
  }
  return choices.filter((choice) => choice.every(({ node }) => later.has(node)));
}

/** The older parts that may fill an order for this one, oldest first. Each piece of one fills `quantity` of the order. */
export function twoWayPredecessors(start: Node): Share[] {
  const shares = new Map([[start, 1]]);
  for (const [node, fills] of shares) {
    const linkFrom = (old: Node): Link => old.links[old.next.indexOf(node)] as Link;
    for (const old of node.previous.filter((one) => linkFrom(one).twoWay).sort(byKey)) {
      if (!shares.has(old) && !isCollision(old)) shares.set(old, fills * linkFrom(old).quantity);
    }
  }
  shares.delete(start);
  return oldestFirst([...shares.keys()]).map((node) => ({ node, quantity: shares.get(node) as number }));
}
