/** A whole number below `bound` that depends only on `topic` and `index`, so no generated value needs to be kept. */
export function draw(topic: number, index: number, bound: number): number {
  let bits = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(topic, 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) % bound;
}

/** The seeds: one for each thing that is drawn. */
export const TOPIC = {
  order: 1,
  chainLength: 2,
  missing: 3,
  noun: 4,
  finish: 5,
  size: 6,
  bigCategory: 7,
  category: 8,
  type: 9,
  price: 10,
  warehouse: 11,
  quantity: 12,
  supplier: 13,
  secondSupplier: 14,
  group: 15,
} as const;

export function pick<T>(topic: number, index: number, choices: readonly T[]): T {
  return choices[draw(topic, index, choices.length)] as T;
}

/** Each `round` gives another order. */
export function shuffled(values: readonly number[], round = 0): number[] {
  const result = [...values];
  for (let at = result.length - 1; at > 0; at--) {
    const other = draw(TOPIC.order, round * result.length + at, at + 1);
    [result[at], result[other]] = [result[other] as number, result[at] as number];
  }
  return result;
}
