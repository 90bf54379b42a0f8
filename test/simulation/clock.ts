export const DAY_MS = 86_400_000;

const RealDate = Date;

/** While it is installed, `Date` moves only when told to. So the seed, not the machine, decides what has expired. */
export class Clock {
  #now = RealDate.now();

  advance(ms: number): void {
    this.#now += ms;
  }

  /** There is one `Date`, so only one clock may run at a time. */
  async installedDuring<T>(work: () => Promise<T>): Promise<T> {
    const now = () => this.#now;
    globalThis.Date = new Proxy(RealDate, {
      construct: (_, args) => Reflect.construct(RealDate, args.length === 0 ? [now()] : args),
      get: (_, name) => (name === 'now' ? now : Reflect.get(RealDate, name)),
    });
    try {
      return await work();
    } finally {
      globalThis.Date = RealDate;
    }
  }
}
