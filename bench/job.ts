/** A job runs in a process of its own, so that it starts cold and its peak memory is its own. */
import { fork } from 'node:child_process';
import { once } from 'node:events';

/** Times the one part of a job that counts. */
export type Stopwatch = <T>(work: () => Promise<T>) => Promise<T>;
export type Work<Input, Result> = (input: Input, timed: Stopwatch) => Promise<Result>;

export interface Measured<Result> {
  result: Result;
  /** In seconds since 1970, so that the times of several processes compare. */
  startedAt: number;
  seconds: number;
  peakMegabytes: number;
}

export interface Order {
  module: string;
  name: string;
  input: unknown;
}

export const works = new Map<string, Work<never, unknown>>();

/** `module` is the caller's `import.meta.url`: the new process loads it, and finds the work by its name. */
export function job<Input, Result>(
  module: string,
  name: string,
  work: Work<Input, Result>,
): (input: Input) => Promise<Measured<Result>> {
  works.set(name, work);
  return async (input) => {
    const child = fork(new URL('job-process.js', import.meta.url));
    let measured: Measured<Result> | undefined;
    child.once('message', (message) => {
      measured = message as Measured<Result>;
    });
    child.send({ module, name, input } satisfies Order);
    const [status, signal] = await once(child, 'close');
    if (status !== 0 || !measured) throw new Error(`The job "${name}" failed (${signal ?? `status ${status}`}).`);
    return measured;
  };
}
