import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Access, call, hasToken, setToken } from '../api.ts';
import { Field } from '../components/field.tsx';
import { useAction } from '../requests.ts';

export function SignIn(): JSX.Element {
  const [typed, setTyped] = useState('');
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  const { run, error, isRunning } = useAction(async () => {
    // Other characters cannot go into a header.
    const token = typed.trim().replace(/[^!-~]/g, '?');
    const { access } = await call<{ access: Access }>('GET', '/api/health', { token });
    if (access === 'none') throw new Error('That is not a token of this server.');
    setToken(token);
  });
  return (
    <form
      class="card stack narrow"
      onSubmit={(event) => {
        event.preventDefault();
        run();
      }}
    >
      <h1>{hasToken() ? 'The token has changed' : 'This catalog needs a token'}</h1>
      <p class="quiet">
        An admin, or whoever runs the server, can give you one. It is kept until you sign out or close this tab.
      </p>
      <Field label="Token" error={error}>
        {(wiring) => (
          <input
            {...wiring}
            ref={input}
            type="password"
            autocomplete="current-password"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        )}
      </Field>
      <button type="submit" class="primary" disabled={isRunning}>
        Continue
      </button>
    </form>
  );
}
