/**
 * Works out what replaces one piece of a part, as a tree of `and` and `or`, such as "2 × B and (C or D)". The tree is
 * built from the latest parts backwards.
 */

import { recordOf } from '../items/view.ts';
import { byKey } from '../keys.ts';
import { LIMITS } from '../limits.ts';
import { stateOfNode } from '../links/chains.ts';
import type { Group, Node } from '../links/link-graph.ts';
import type { Replacement } from '../schemas/index.ts';
import type { Choice } from './choices.ts';
import type { Substitutes } from './substitutes.ts';

/**
 * Why the tree ends at a part. `current`: it can be ordered. `dead`: it leads to nothing that can. `cut`: it is
 * replaced in turn, but following it would make the tree too large.
 */
type End = 'current' | 'dead' | 'cut';

type Tree = {
  /** The first part that it names. */
  node: Node;
  /** A text that is the same for equal trees, by which duplicates are found. */
  signature: string;
  /** How many parts the tree names. It is infinite if a quantity is past the safe integers, so that the tree is cut. */
  size: number;
  leadsToCurrent: boolean;
} & ({ kind: 'part'; quantity: number; end: End } | { kind: 'and' | 'or'; branches: Tree[] });

export function replacementFor(substitutes: Substitutes): Replacement | null {
  const { start, current, isPlain } = substitutes;
  if (start.next.length === 0 || current.size === 0) return null;
  const isJustCurrent = isPlain && !current.has(start) && current.size <= LIMITS.replacementParts;
  const tree = isJustCurrent ? anyOf([...current].map((node) => part(node, 'current'))) : treeOfStart(substitutes);
  return tree && spelled(tree, substitutes);
}

function treeOfStart({ start, current, choices }: Substitutes): Tree | null {
  const trees = new Map<Node, Tree>();
  const loops = currentByGroup([...current].filter((node) => node !== start));
  const treeOf = (node: Node): Tree => trees.get(node) as Tree;
  const unfollowed = (node: Node): Tree =>
    part(node, current.has(node) ? 'current' : treeOf(node).leadsToCurrent ? 'cut' : 'dead');

  for (const [node, own] of [...choices].reverse()) {
    if (node === start) break;
    const tree = current.has(node) ? loops.get(node.group) : eitherOf(own, treeOf);
    if (tree && !tree.leadsToCurrent) trees.set(node, part(node, 'dead'));
    else if (tree && tree.size <= LIMITS.replacementParts) trees.set(node, tree);
    else trees.set(node, part(node, current.has(node) ? 'current' : tree ? 'cut' : 'dead'));
  }
  const own = choices.get(start) ?? [];
  const whole = eitherOf(own, treeOf);
  // Successors that cannot be ordered are still named, if the part itself can be.
  if (!whole || !(whole.leadsToCurrent || current.has(start))) return null;
  return whole.size <= LIMITS.replacementParts ? whole : eitherOf(own, unfollowed);
}

/** For each loop, a tree that offers any of its current members, since none of them is later than another. */
function currentByGroup(current: readonly Node[]): Map<Group, Tree> {
  const members = new Map<Group, Tree[]>();
  for (const node of current) {
    if (!members.has(node.group)) members.set(node.group, []);
    members.get(node.group)?.push(part(node, 'current'));
  }
  return new Map([...members].map(([group, parts]) => [group, anyOf(parts)]));
}

/** Alternatives that lead to nothing current are named only where no other does. */
function eitherOf(choices: readonly Choice[], treeOf: (node: Node) => Tree): Tree | null {
  if (choices.length === 0) return null;
  const all = choices.map((choice) => allOf(choice.map(({ node, quantity }) => times(quantity, treeOf(node)))));
  const live = all.filter(({ leadsToCurrent }) => leadsToCurrent);
  return anyOf(live.length > 0 ? live : all);
}

function part(node: Node, end: End, quantity = 1): Tree {
  const size = quantity > Number.MAX_SAFE_INTEGER ? Number.POSITIVE_INFINITY : 1;
  const signature = `${quantity}x${node.index}`;
  return { kind: 'part', node, quantity, end, signature, size, leadsToCurrent: end !== 'dead' };
}

function times(factor: number, tree: Tree): Tree {
  if (factor === 1) return tree;
  if (tree.kind === 'part') return part(tree.node, tree.end, factor * tree.quantity);
  return joined(
    tree.kind,
    tree.branches.map((one) => times(factor, one)),
  );
}

function anyOf(trees: readonly Tree[]): Tree {
  if (trees.length === 1) return trees[0] as Tree;
  const flat = trees.flatMap((tree) => (tree.kind === 'or' ? tree.branches : tree));
  return joined('or', [...new Map(flat.map((tree) => [tree.signature, tree])).values()]);
}

/** Joins trees with `and`. A part that comes twice is named once, with the sum of its quantities. */
function allOf(trees: readonly Tree[]): Tree {
  if (trees.length === 1) return trees[0] as Tree;
  const flat = trees.flatMap((tree) => (tree.kind === 'and' ? tree.branches : tree));
  const sums = new Map<Node | string, [number, Tree]>();
  for (const tree of flat) {
    const [key, count, unit] =
      tree.kind === 'part' ? [tree.node, tree.quantity, part(tree.node, tree.end)] : [tree.signature, 1, tree];
    sums.set(key, [count + (sums.get(key)?.[0] ?? 0), unit]);
  }
  // After summing, two branches may have become equal, so go over them again.
  return sums.size === flat.length ? joined('and', flat) : allOf([...sums.values()].map((sum) => times(...sum)));
}

function joined(kind: 'and' | 'or', trees: Tree[]): Tree {
  trees.sort((a, b) => byKey(a.node, b.node) || a.size - b.size);
  const first = trees[0] as Tree;
  if (trees.length === 1) return first;
  const signatures = trees.map(({ signature }) => signature).sort();
  return {
    kind,
    branches: trees,
    node: first.node,
    signature: `${kind}(${signatures})`,
    size: trees.reduce((sum, { size }) => sum + size, 0),
    leadsToCurrent: trees.some(({ leadsToCurrent }) => leadsToCurrent),
  };
}

function spelled(tree: Tree, substitutes: Substitutes): Replacement {
  if (tree.kind !== 'part') {
    const trees = tree.branches.map((one) => spelled(one, substitutes));
    return tree.kind === 'and' ? { and: trees } : { or: trees };
  }
  const { node, quantity, end } = tree;
  const view = node.item?.view;
  return {
    sku: substitutes.chains.spellingOf(node, substitutes.start),
    quantity,
    state: stateOfNode(node),
    orderable: end === 'current',
    price: view?.price ?? null,
    currency: view?.currency ?? null,
    stock: recordOf(view?.stock ?? []),
    ...(end === 'cut' && { replacedInTurn: true }),
  };
}
