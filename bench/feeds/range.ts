import type { Part } from './part.ts';
import { draw, shuffled, TOPIC } from './random.ts';

/** A supplier's parts, and which replaces which. */
export interface Range {
  /** The parts that have a row, shuffled. */
  listed: Part[];
  isListed(part: Part): boolean;
  successorOf(part: Part): Part | undefined;
}

const LONGEST_CHAIN = 8;
const MISSING_PERCENT = 15;

/** Chains of 1 to 8 parts, of which 15% have no row. */
export function ordinaryRange(rows: number): Range {
  const isListed = (part: Part): boolean => draw(TOPIC.missing, part, 100) >= MISSING_PERCENT;
  const listed: Part[] = [];
  const isReplaced: boolean[] = [];
  for (let part = 0, left = 0; listed.length < rows; part++) {
    left ||= 1 + draw(TOPIC.chainLength, part, LONGEST_CHAIN);
    if (isListed(part)) listed.push(part);
    isReplaced.push(--left > 0 && listed.length < rows);
  }
  return { listed: shuffled(listed), isListed, successorOf: (part) => (isReplaced[part] ? part + 1 : undefined) };
}

export function oneChain(length: number): Range {
  return withoutGaps(length, (part) => (part + 1 < length ? part + 1 : undefined));
}

export function oneHub(spokes: number): Range {
  return withoutGaps(spokes + 1, (part) => (part < spokes ? spokes : undefined));
}

function withoutGaps(rows: number, successorOf: Range['successorOf']): Range {
  return { listed: shuffled([...Array(rows).keys()]), isListed: () => true, successorOf };
}

/** The part's whole chain, oldest first. A chain's members are numbered in a row. */
export function chainOf({ successorOf }: Range, part: Part): Part[] {
  let first = part;
  while (first > 0 && successorOf(first - 1) === first) first--;
  const chain: Part[] = [];
  for (let next: Part | undefined = first; next !== undefined; next = successorOf(next)) chain.push(next);
  return chain;
}
