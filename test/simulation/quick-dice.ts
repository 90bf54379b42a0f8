import { Dice } from '../support/dice.ts';

/** A seed throws thousands of times, and a hash for each throw would be most of its cost. This is SplitMix32. */
export class QuickDice extends Dice {
  #state: number;

  constructor(seed: number) {
    super(seed);
    this.#state = scrambled(seed);
  }

  override between(low: number, high: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    return low + (scrambled(this.#state) % (high - low + 1));
  }
}

function scrambled(state: number): number {
  let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}
