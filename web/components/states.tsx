/** What a view shows instead of its content: while it loads, when it fails, and when there is nothing. */
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { returnToPlace } from '../location.ts';
import { type Request, useAction } from '../requests.ts';

export function Loaded<T>({
  request,
  children,
}: {
  request: Request<T>;
  children(data: T): ComponentChildren;
}): JSX.Element {
  const { data, error, isLoading, reload } = request;
  useLayoutEffect(returnToPlace);
  if (error !== undefined) return <Failure message={error} onRetry={reload} />;
  if (data === undefined)
    return (
      <p class="loading" role="status">
        Loading…
      </p>
    );
  return (
    <div class="stack" aria-busy={isLoading}>
      {children(data)}
    </div>
  );
}

export function Failure({ message, onRetry }: { message: string; onRetry?: () => void }): JSX.Element {
  return (
    <div class="notice bad" role="alert">
      <p>{message}</p>
      {onRetry && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

interface ActionProps {
  act(): Promise<unknown>;
  children: ComponentChildren;
}

/** A button that is busy while its request runs, and says why it failed. */
export function ActionButton({ act, children }: ActionProps): JSX.Element {
  const { run, error, isRunning } = useAction(act);
  return (
    <>
      <button type="button" disabled={isRunning} onClick={run}>
        {children}
      </button>
      {error !== undefined && <Failure message={error} />}
    </>
  );
}
