import { useEffect } from 'preact/hooks';
import type { Request } from '../../requests.ts';

const EVERY_MS = 2000;

/** Loads again and again while the tab is in view, since other processes import too. It does not look busy for that. */
export function useWatched<T>(request: Request<T>, isWatched = true, everyMs = EVERY_MS): Request<T> {
  const { isLoading, error, reload } = request;
  useEffect(() => {
    if (!isWatched || isLoading || error !== undefined) return undefined;
    const timer = setInterval(() => document.hidden || reload(), everyMs);
    return () => clearInterval(timer);
  }, [isWatched, isLoading, error]);
  return { ...request, isLoading: false };
}
