import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Access, call, setToken } from '../api.ts';
import { Failure } from '../components/states.tsx';
import { useAction } from '../requests.ts';

export function SignIn({ onToken }: { onToken(): void }): JSX.Element {
  const [token, setTyped] = useState('');
  const { run, error, isRunning } = useAction(async () => {
    // Other characters cannot go into a header.
    setToken(token.trim().replace(/[^!-~]/g, '?'));
    const { access } = await call<{ access: Access }>('GET', '/api/health');
    if (access === 'none') throw new Error('That is not a token of this server.');
    onToken();
  });
  return (
    <form
      class="card stack narrow"
      onSubmit={(event) => {
        event.preventDefault();
        run();
      }}
    >
      <h1>This catalog needs a token</h1>
      <p class="quiet">Whoever runs the server has it. It is kept until you close this tab.</p>
      <label class="field">
        Token
        <input
          type="password"
          required
          autocomplete="current-password"
          value={token}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      {error && <Failure message={error} />}
      <button type="submit" class="primary" disabled={isRunning}>
        Continue
      </button>
    </form>
  );
}
