import { createHash } from 'node:crypto';

/** Random choices that one seed always repeats. */
export class Dice {
  readonly #seed: number;
  #throws = 0;

  constructor(seed: number) {
    this.#seed = seed;
  }

  /** Both ends are included. */
  between(low: number, high: number): number {
    const bits = createHash('sha256')
      .update(`${this.#seed}/${this.#throws++}`)
      .digest()
      .readUInt32BE();
    return low + (bits % (high - low + 1));
  }

  chance(percent: number): boolean {
    return this.between(1, 100) <= percent;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }

  several<T>(low: number, high: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.between(low, high) }, (_, index) => make(index));
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result: T[] = [];
    for (const item of items) result.splice(this.between(0, result.length), 0, item);
    return result;
  }
}
