import { byKey } from '../keys.ts';
import { isCollision, type Node, oldestFirst } from '../links/link-graph.ts';
import type { Link } from '../links/links.ts';

/** A part, and how many pieces of it replace one piece of an older part. */
export interface PartQuantity {
  node: Node;
  quantity: number;
}

/** One way to replace a part. All of its parts are needed: it is a single successor, or a kit. */
export type Choice = PartQuantity[];

export type Choices = ReadonlyMap<Node, Choice[]>;

/**
 * The choices of the start, and of every part that links lead to from it. Older parts come first in the map, and each
 * part's choices are in key order. A link that would close a loop is left out, so following choices always ends.
 */
export function choicesFrom(start: Node): Choices {
  const finished = new Map<Node, Choice[]>();
  const path = [{ node: start, edge: start.next.length }];
  const seen = new Set([start]);
  for (let frame = path.at(-1); frame; frame = path.at(-1)) {
    // From the last link to the first, so that the reversed result has siblings in key order.
    const next = frame.node.next[--frame.edge];
    if (!next) {
      finished.set(frame.node, choicesOf(frame.node, finished));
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

/**
 * The older parts that two-way links allow to fill an order for this one, oldest first. Here `quantity` is how many of
 * the ordered pieces one piece of the older part fills.
 */
export function twoWayPredecessors(start: Node): PartQuantity[] {
  const fillsByPart = new Map([[start, 1]]);
  for (const [node, fills] of fillsByPart) {
    const linkFrom = (old: Node): Link => old.links[old.next.indexOf(node)] as Link;
    for (const old of node.previous.filter((one) => linkFrom(one).twoWay).sort(byKey)) {
      if (!fillsByPart.has(old) && !isCollision(old)) fillsByPart.set(old, fills * linkFrom(old).quantity);
    }
  }
  fillsByPart.delete(start);
  return oldestFirst([...fillsByPart.keys()]).map((node) => ({ node, quantity: fillsByPart.get(node) as number }));
}
