import { useEffect, useState } from 'preact/hooks';
import type { Refused } from './api.ts';

export interface Request<T> {
  /** The last answer. It stays while the next one loads. */
  data: T | undefined;
  error: string | undefined;
  /** The option that settles the error. */
  option: string | undefined;
  isLoading: boolean;
  reload(): void;
}

/** Loads again whenever an input changes, and drops the answer to any earlier request. */
export function useRequest<T>(load: (signal: AbortSignal) => Promise<T>, inputs: unknown[]): Request<T> {
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<{ key?: string; data?: T; error?: string; option?: string }>({});
  const key = JSON.stringify([inputs, attempt]);
  useEffect(() => {
    const cancellation = new AbortController();
    const settle = (outcome: typeof answer): void => {
      if (!cancellation.signal.aborted) setAnswer({ key, ...outcome });
    };
    load(cancellation.signal).then(
      (data) => settle({ data }),
      ({ message, option }: Refused) => settle({ error: message, option }),
    );
    return () => cancellation.abort();
  }, [key]);
  const isLoading = answer.key !== key;
  return {
    data: answer.data,
    error: isLoading ? undefined : answer.error,
    option: isLoading ? undefined : answer.option,
    isLoading,
    reload: () => setAttempt((n) => n + 1),
  };
}

export interface Action {
  run(): Promise<void>;
  error: string | undefined;
  /** The option that settles the error. */
  option: string | undefined;
  isRunning: boolean;
}

export function useAction(act: () => Promise<unknown>): Action {
  const [state, setState] = useState<{ failure?: Refused; isRunning: boolean }>({ isRunning: false });
  async function run(): Promise<void> {
    setState({ isRunning: true });
    const failure = await act().then(
      () => undefined,
      (error: Refused) => error,
    );
    setState({ failure, isRunning: false });
  }
  return { run, error: state.failure?.message, option: state.failure?.option, isRunning: state.isRunning };
}

export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), ms));
}
