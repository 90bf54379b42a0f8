import { byKey } from './replay-record.ts';

type Test = (key: string) => boolean;

/** The chain answers, word for word from their definitions and by brute force. For small graphs only. */
export class ReplayGraph {
  readonly keys: string[];
  /** Where links lead from each key, the key included. */
  readonly #reach = new Map<string, Set<string>>();

  constructor(products: readonly string[], links: readonly [old: string, next: string][]) {
    this.keys = [...new Set([...products, ...links.flat()])].sort(byKey);
    for (const key of this.keys) {
      const reached = new Set([key]);
      for (const from of reached) for (const [old, next] of links) if (old === from) reached.add(next);
      this.#reach.set(key, reached);
    }
  }

  reachable(x: string): string[] {
    return this.keys.filter((y) => this.#leads(x, y));
  }

  successors(x: string, isProduct: Test): string[] {
    return this.#earliest(this.keys.filter((y) => isProduct(y) && this.#isLater(y, x)));
  }

  predecessors(x: string, isProduct: Test): string[] {
    return this.#latest(this.keys.filter((y) => isProduct(y) && this.#isLater(x, y)));
  }

  current(x: string, isActive: Test): string[] {
    return this.#latest(this.reachable(x).filter(isActive));
  }

  latest(x: string): string[] {
    return this.#latest(this.reachable(x));
  }

  loops(x: string): string[][] {
    return this.reachable(x).flatMap((y) => {
      const loop = this.reachable(y).filter((z) => this.#leads(z, y));
      return loop.length > 1 && loop[0] === y ? [loop] : [];
    });
  }

  #leads(from: string, to: string): boolean {
    return this.#reach.get(from)?.has(to) ?? false;
  }

  #isLater(y: string, x: string): boolean {
    return this.#leads(x, y) && !this.#leads(y, x);
  }

  #earliest(keys: string[]): string[] {
    return keys.filter((key) => !keys.some((other) => this.#isLater(key, other)));
  }

  #latest(keys: string[]): string[] {
    return keys.filter((key) => !keys.some((other) => this.#isLater(other, key)));
  }
}
