import { setTimeout as sleep } from 'node:timers/promises';

export interface Repeating {
  signal: AbortSignal;
  /** Told of a failure once, however often it comes again in a row. */
  onError(error: Error): void;
}

/** Does the work until the signal is aborted, and goes on after a failure. */
export async function repeat(
  work: () => Promise<unknown>,
  { signal, onError }: Repeating,
  pauseMs: (busyMs: number) => number,
): Promise<void> {
  let lastFailure: string | undefined;
  while (!signal.aborted) {
    const began = performance.now();
    try {
      await work();
      lastFailure = undefined;
    } catch (error) {
      const { message } = error as Error;
      if (!signal.aborted && message !== lastFailure) onError(error as Error);
      lastFailure = message;
    }
    await sleep(pauseMs(performance.now() - began), undefined, { signal }).catch(() => {});
  }
}
