import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** Tells of any request that the server has forbidden, unless the view that sent it has told of it already. */
export function Refusal(): JSX.Element | null {
  const [message, setMessage] = useState<string>();
  useLayoutEffect(() => {
    function tell(event: Event): void {
      const { detail } = event as CustomEvent<string>;
      // The view draws its own message first.
      setTimeout(() => {
        const alerts = [...document.querySelectorAll('main [role=alert]')];
        setMessage(alerts.some(({ textContent }) => textContent?.includes(detail)) ? undefined : detail);
      });
    }
    addEventListener('forbidden', tell);
    return () => removeEventListener('forbidden', tell);
  }, []);
  if (message === undefined) return null;
  return (
    <div class="notice bad refusal" role="alert">
      <p>{message}</p>
      <button type="button" onClick={() => setMessage(undefined)}>
        Close
      </button>
    </div>
  );
}
