import { useEffect, useState } from 'preact/hooks';

export interface Request<T> {
  /** The last answer. It stays while the next one loads. */
  data: T | undefined;
  error: string | undefined;
  isLoading: boolean;
  reload(): void;
}

/** Loads again whenever an input changes, and drops the answer to any earlier request. */
export function useRequest<T>(load: (signal: AbortSignal) => Promise<T>, inputs: unknown[]): Request<T> {
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<{ key?: string; data?: T; error?: string }>({});
  const key = JSON.stringify([inputs, attempt]);
  useEffect(() => {
    const cancellation = new AbortController();
    const settle = (outcome: typeof answer): void => {
      if (!cancellation.signal.aborted) setAnswer({ key, ...outcome });
    };
    load(cancellation.signal).then(
      (data) => settle({ data }),
      (error: Error) => settle({ error: error.message }),
    );
    return () => cancellation.abort();
  }, [key]);
  const isLoading = answer.key !== key;
  return {
    data: answer.data,
    error: isLoading ? undefined : answer.error,
    isLoading,
    reload: () => setAttempt((n) => n + 1),
  };
}

export interface Action {
  run(): Promise<void>;
  error: string | undefined;
  isRunning: boolean;
}

export function useAction(act: () => Promise<unknown>): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ error: undefined, isRunning: false });
  async function run(): Promise<void> {
    setState({ error: undefined, isRunning: true });
    const error = await act().then(
      () => undefined,
      ({ message }: Error) => message,
    );
    setState({ error, isRunning: false });
  }
  return { ...state, run };
}

export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), ms));
}
