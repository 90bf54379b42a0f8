/** What replaces one of a part, as a tree of `and` and `or`. It is built from the latest parts backwards. */

import { recordOf } from '../items/view.ts';
import { byKey } from '../keys.ts';
import { LIMITS } from '../limits.ts';
import { stateOfNode } from '../links/chains.ts';
import type { Group, Node } from '../links/link-graph.ts';
import type { Replacement } from '../schemas/index.ts';
import type { Choice } from './choices.ts';
import type { Prospect } from './prospect.ts';

/** A part to order, one that leads to none, or one that is not followed further because the tree would grow too large. */
type End = 'current' | 'dead' | 'cut';

type Term = {
  /** The first part that it names. */
  node: Node;
  /** Equal for equal terms. */
  signature: string;
  /** How many parts it names; infinite where a quantity is beyond counting. */
  size: number;
  leadsToCurrent: boolean;
} & ({ kind: 'part'; quantity: number; end: End } | { kind: 'and' | 'or'; terms: Term[] });

export function replacementFor(prospect: Prospect): Replacement | null {
  const { start, current, isPlain } = prospect;
  if (start.next.length === 0 || current.size === 0) return null;
  const isJustCurrent = isPlain && !current.has(start) && current.size <= LIMITS.replacementParts;
  const term = isJustCurrent ? anyOf([...current].map((node) => part(node, 'current'))) : termOfStart(prospect);
  return term && spelled(term, prospect);
}

function termOfStart({ start, current, choices }: Prospect): Term | null {
  const terms = new Map<Node, Term>();
  const loops = currentByGroup([...current].filter((node) => node !== start));
  const termOf = (node: Node): Term => terms.get(node) as Term;
  const unfollowed = (node: Node): Term =>
    part(node, current.has(node) ? 'current' : termOf(node).leadsToCurrent ? 'cut' : 'dead');

  for (const [node, own] of [...choices].reverse()) {
    if (node === start) break;
    const term = current.has(node) ? loops.get(node.group) : eitherOf(own, termOf);
    if (term && !term.leadsToCurrent) terms.set(node, part(node, 'dead'));
    else if (term && term.size <= LIMITS.replacementParts) terms.set(node, term);
    else terms.set(node, part(node, current.has(node) ? 'current' : term ? 'cut' : 'dead'));
  }
  const own = choices.get(start) ?? [];
  const whole = eitherOf(own, termOf);
  // A part that is still the one to order names even successors that cannot be ordered.
  if (!whole || !(whole.leadsToCurrent || current.has(start))) return null;
  return whole.size <= LIMITS.replacementParts ? whole : eitherOf(own, unfollowed);
}

/** Any current member of a loop is as good as another. */
function currentByGroup(current: readonly Node[]): Map<Group, Term> {
  const members = new Map<Group, Term[]>();
  for (const node of current) {
    if (!members.has(node.group)) members.set(node.group, []);
    members.get(node.group)?.push(part(node, 'current'));
  }
  return new Map([...members].map(([group, parts]) => [group, anyOf(parts)]));
}

/** Alternatives that lead to nothing current are named only where no other does. */
function eitherOf(choices: readonly Choice[], termOf: (node: Node) => Term): Term | null {
  if (choices.length === 0) return null;
  const all = choices.map((choice) => allOf(choice.map(({ node, quantity }) => times(quantity, termOf(node)))));
  const live = all.filter(({ leadsToCurrent }) => leadsToCurrent);
  return anyOf(live.length > 0 ? live : all);
}

function part(node: Node, end: End, quantity = 1): Term {
  const size = quantity > Number.MAX_SAFE_INTEGER ? Number.POSITIVE_INFINITY : 1;
  const signature = `${quantity}x${node.index}`;
  return { kind: 'part', node, quantity, end, signature, size, leadsToCurrent: end !== 'dead' };
}

function times(factor: number, term: Term): Term {
  if (factor === 1) return term;
  if (term.kind === 'part') return part(term.node, term.end, factor * term.quantity);
  return joined(
    term.kind,
    term.terms.map((one) => times(factor, one)),
  );
}

function anyOf(terms: readonly Term[]): Term {
  if (terms.length === 1) return terms[0] as Term;
  const flat = terms.flatMap((term) => (term.kind === 'or' ? term.terms : term));
  return joined('or', [...new Map(flat.map((term) => [term.signature, term])).values()]);
}

/** What a kit needs twice adds up. */
function allOf(terms: readonly Term[]): Term {
  if (terms.length === 1) return terms[0] as Term;
  const flat = terms.flatMap((term) => (term.kind === 'and' ? term.terms : term));
  const sums = new Map<Node | string, [number, Term]>();
  for (const term of flat) {
    const [key, count, unit] =
      term.kind === 'part' ? [term.node, term.quantity, part(term.node, term.end)] : [term.signature, 1, term];
    sums.set(key, [count + (sums.get(key)?.[0] ?? 0), unit]);
  }
  // A sum may equal another term in turn.
  return sums.size === flat.length ? joined('and', flat) : allOf([...sums.values()].map((sum) => times(...sum)));
}

function joined(kind: 'and' | 'or', terms: Term[]): Term {
  terms.sort((a, b) => byKey(a.node, b.node) || a.size - b.size);
  const first = terms[0] as Term;
  if (terms.length === 1) return first;
  const signatures = terms.map(({ signature }) => signature).sort();
  return {
    kind,
    terms,
    node: first.node,
    signature: `${kind}(${signatures})`,
    size: terms.reduce((sum, { size }) => sum + size, 0),
    leadsToCurrent: terms.some(({ leadsToCurrent }) => leadsToCurrent),
  };
}

function spelled(term: Term, prospect: Prospect): Replacement {
  if (term.kind !== 'part') {
    const terms = term.terms.map((one) => spelled(one, prospect));
    return term.kind === 'and' ? { and: terms } : { or: terms };
  }
  const { node, quantity, end } = term;
  const view = node.item?.view;
  return {
    sku: prospect.chains.spellingOf(node, prospect.start),
    quantity,
    state: stateOfNode(node),
    orderable: end === 'current',
    price: view?.price ?? null,
    currency: view?.currency ?? null,
    stock: recordOf(view?.stock ?? []),
    ...(end === 'cut' && { replacedInTurn: true }),
  };
}
