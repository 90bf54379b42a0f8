/**
 * Runs jobs as simulated processes, one store call at a time. A process is *running*, *parked* at a call, or *ended*.
 * A step is taken only while none is running, so real I/O between calls cannot change the schedule. A step takes one
 * *tick*, and time leaps where every process is asleep.
 */
import { nextTick } from 'node:process';

export type Fate = 'done' | 'fails' | 'lands, then fails' | 'lands, reported lost' | 'crashes' | 'lands, then crashes';

export interface Call<T = unknown> {
  label: string;
  apply(): Promise<T>;
  /** What a compare-and-swap answers when it has lost. Only they have it. */
  lostReply?: T;
}

export interface ParkedCall {
  process: Process;
  call: Call;
  resolve(reply: unknown): void;
  reject(error: Error): void;
}

/** Says which call goes next, what becomes of it, and for how many ticks its process then stops. */
export type Director = (parked: ParkedCall[], now: number) => { next: ParkedCall; fate: Fate; pause?: number };

class InjectedFailure extends Error {}

/** Far above any run that ends. */
const MOST_STEPS = 50_000;

export class Process {
  readonly name: string;
  readonly parked: ParkedCall[] = [];
  outcome: 'succeeded' | 'interrupted' | { error: unknown } | null = null;
  /** The tick before which none of its calls should go. */
  wakesAt = 0;
  #isDead = false;
  #wake = () => {};

  constructor(name: string, main: (process: Process) => Promise<void>) {
    this.name = name;
    main(this).then(
      () => this.#end('succeeded'),
      (error) => this.#end(isInjected(error) ? 'interrupted' : { error }),
    );
  }

  call<T>(call: Call<T>): Promise<T> {
    if (this.#isDead) return Promise.reject(new InjectedFailure('crashed'));
    return new Promise((resolve, reject) => {
      this.parked.push({ process: this, call, resolve, reject });
      this.#wake();
    });
  }

  /** Counts from its last step. */
  sleep(ticks: number): Promise<void> {
    this.wakesAt += ticks;
    return this.call({ label: 'wake', apply: async () => {} });
  }

  /** Its code unwinds, which removes its temporary files, but no call of it reaches the store again. */
  kill(): void {
    this.#isDead = true;
    for (const { reject } of this.parked.splice(0)) reject(new InjectedFailure('crashed'));
  }

  get isRunning(): boolean {
    return this.outcome === null && this.parked.length === 0;
  }

  async parkedOrEnded(): Promise<void> {
    if (!this.isRunning) return;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
    });
  }

  #end(outcome: Process['outcome']): void {
    this.outcome = outcome;
    this.kill();
    this.#wake();
  }
}

/** Steps until every process has ended. */
export async function runToEnd(
  processes: Process[],
  director: Director,
  onStep: (step: string, process: Process) => void,
): Promise<void> {
  try {
    for (let steps = 0, now = 0; ; steps++, now++) {
      for (const process of processes) if (process.isRunning) await process.parkedOrEnded();
      // A process with a call parked may be on its way to another. That takes promises only: it has read its feed.
      await new Promise((resolve) => nextTick(resolve));
      for (const { name, outcome } of processes) {
        if (outcome instanceof Object) throw new Error(`${name} failed: ${outcome.error}`, { cause: outcome.error });
      }
      const parked = processes.flatMap((process) => process.parked);
      if (parked.length === 0) return;
      if (steps >= MOST_STEPS) throw new Error(`There is no end after ${MOST_STEPS} steps.`);
      const { next, fate, pause = 0 } = director(parked, now);
      now = Math.max(now, next.process.wakesAt);
      next.process.wakesAt = now + pause;
      onStep(`${next.process.name}: ${next.call.label}: ${fate}`, next.process);
      await perform(next, fate);
    }
  } finally {
    for (const process of processes) process.kill();
    for (const process of processes) await process.parkedOrEnded();
  }
}

async function perform(parked: ParkedCall, fate: Fate): Promise<void> {
  const { process, call, resolve, reject } = parked;
  const reply = fate === 'fails' || fate === 'crashes' ? undefined : await call.apply();
  process.parked.splice(process.parked.indexOf(parked), 1);
  if (fate.endsWith('crashes')) process.kill();
  if (fate === 'done') resolve(reply);
  else if (fate === 'lands, reported lost') resolve(call.lostReply ?? reply);
  else reject(new InjectedFailure(fate));
}

function isInjected(error: unknown): boolean {
  return error instanceof InjectedFailure || (error instanceof Error && isInjected(error.cause));
}
