export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const RealDate = Date;

/** While it is installed, `Date` moves only when told to. So the seed, not the machine, decides what has expired. */
export class Clock {
  /** By how much the clock of the process that is running is ahead. */
  error = 0;
  /** Always the same, since times are part of what is compressed, and so decide how many pages that takes. */
  #now = RealDate.UTC(2026, 0, 5);

  /** The true time. */
  get now(): number {
    return this.#now;
  }

  advance(ms: number): void {
    this.#now += ms;
  }

  /** There is one `Date`, so only one clock may run at a time. */
  async installedDuring<T>(work: () => Promise<T>): Promise<T> {
    const now = () => this.#now + this.error;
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
