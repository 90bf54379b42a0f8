/** Lets a number of calls run at once, and the others wait in line. */
export class Gate {
  #free: number;
  #waiting: (() => void)[] = [];
  #admitted = 0;

  constructor(width: number) {
    this.#free = width;
  }

  async pass<T>(work: () => Promise<T>): Promise<T> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await work();
    } finally {
      this.#admitNext();
    }
  }

  /** By index, since `shift` would copy a long line each time. */
  #admitNext(): void {
    const next = this.#waiting[this.#admitted++];
    if (this.#admitted >= this.#waiting.length) [this.#waiting, this.#admitted] = [[], 0];
    if (next) next();
    else this.#free++;
  }
}
