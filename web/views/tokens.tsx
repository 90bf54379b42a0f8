import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { call, get, type NewToken, setToken, signOut, type TokenSummary } from '../api.ts';
import { ConfirmButton } from '../components/confirm.tsx';
import { Field } from '../components/field.tsx';
import { Loaded } from '../components/states.tsx';
import { type Column, Table } from '../components/table.tsx';
import { formatSigned } from '../format.ts';
import { useAction, useRequest } from '../requests.ts';
import type { ViewProps } from './view.ts';

type Role = TokenSummary['role'];

const RIGHTS: Record<Role, string> = {
  counter: "looks up parts and answers orders, without suppliers' prices",
  buyer: 'also sees all prices, imports, undoes and corrects',
  admin: 'also changes sources and settings, and manages tokens',
};

export function Tokens({ me }: ViewProps): JSX.Element {
  const request = useRequest((signal) => get<{ tokens: TokenSummary[] }>('/api/tokens', {}, signal), []);
  const [made, setMade] = useState<NewToken[]>([]);
  const isFirst = me.name === null;

  function onMade(token: NewToken): void {
    // From now on the server lets nobody in without a token.
    if (isFirst) setToken(token.token);
    setMade([token, ...made]);
    request.reload();
  }

  async function revoke(name: string): Promise<void> {
    await call('DELETE', `/api/tokens/${encodeURIComponent(name)}`);
    if (name === me.name) return signOut();
    setMade(made.filter((token) => token.name !== name));
    request.reload();
  }

  const columnsOf = (tokens: TokenSummary[]): Column<TokenSummary>[] => [
    { title: 'Name', cell: ({ name }) => (name === me.name ? `${name} (you)` : name) },
    { title: 'Role', cell: ({ role }) => role },
    { title: 'Made', cell: ({ at, by }) => formatSigned(at, by) },
    {
      title: '',
      look: 'number',
      cell: ({ name }) => (
        <ConfirmButton
          key={name}
          label="Revoke"
          fullLabel={`Revoke the token of ${name}`}
          title={`Revoke the token of ${name}?`}
          yes="Revoke it"
          act={() => revoke(name)}
        >
          {() => <Consequence isOwn={name === me.name} left={tokens.filter((other) => other.name !== name)} />}
        </ConfirmButton>
      ),
    },
  ];

  return (
    <div class="stack tokens">
      <h1>Tokens</h1>
      {made.map((token) => (
        <ShownOnce key={token.token} {...token} isOwn={token.name === me.name} />
      ))}
      <TokenForm isFirst={isFirst} onMade={onMade} />
      <Loaded request={request}>
        {({ tokens }) =>
          tokens.length > 0 && (
            <div class="card flush">
              <Table label="Tokens" rows={tokens} columns={columnsOf(tokens)} />
            </div>
          )
        }
      </Loaded>
    </div>
  );
}

function TokenForm({ isFirst, onMade }: { isFirst: boolean; onMade(token: NewToken): void }): JSX.Element {
  const [name, setName] = useState('');
  const [chosen, setChosen] = useState<Role>('counter');
  const role = isFirst ? 'admin' : chosen;
  const { run, error, isRunning } = useAction(async () => {
    onMade(await call('POST', '/api/tokens', { body: { name, role } }));
    setName('');
  });
  return (
    <form
      class="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        run();
      }}
    >
      <h2>{isFirst ? 'Nobody needs a token yet' : 'A new token'}</h2>
      {isFirst && (
        <p>
          Whoever reaches this server may do everything. <strong>The first token ends that for good:</strong> each
          person and each program then needs one. So the first is your own, as an admin, and this tab signs in with it.
        </p>
      )}
      <Field label={isFirst ? 'Your name' : 'Name'} hint="Changes are recorded under this name." error={error}>
        {(wiring) => (
          <input
            {...wiring}
            required
            autocomplete="off"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        )}
      </Field>
      {!isFirst && (
        <div role="radiogroup" aria-label="Role">
          {(Object.keys(RIGHTS) as Role[]).map((one) => (
            <label key={one} class="tick">
              <input type="radio" name="role" checked={one === role} onChange={() => setChosen(one)} />
              <span>
                <strong>{one}</strong> {RIGHTS[one]}
              </span>
            </label>
          ))}
        </div>
      )}
      <div class="row">
        <button type="submit" class="primary" disabled={isRunning}>
          {isFirst ? 'Turn tokens on' : 'Make the token'}
        </button>
      </div>
    </form>
  );
}

function ShownOnce({ name, role, token, isOwn }: NewToken & { isOwn: boolean }): JSX.Element {
  const frame = useRef<HTMLElement>(null);
  const [isCopied, setCopied] = useState(false);
  useLayoutEffect(() => frame.current?.focus(), []);
  return (
    <section ref={frame} class="notice warn" tabIndex={-1} aria-label={`The token of ${name}`}>
      <div>
        <p>
          The {role} token of <strong>{name}</strong> is shown only this once.{' '}
          {isOwn && 'Keep it somewhere safe: you need it to sign in again once this tab is closed.'}
        </p>
        <code>{token}</code>
      </div>
      {/* A page that comes over plain HTTP from another machine has no clipboard. */}
      {navigator.clipboard && (
        <button type="button" onClick={() => navigator.clipboard.writeText(token).then(() => setCopied(true))}>
          {isCopied ? 'Copied' : 'Copy'}
        </button>
      )}
    </section>
  );
}

function Consequence({ isOwn, left }: { isOwn: boolean; left: TokenSummary[] }): JSX.Element {
  return (
    <>
      <p>{isOwn ? 'It is your own, so you are signed out at once.' : 'It stops working at once, for good.'}</p>
      {isOwn && !left.some(({ role }) => role === 'admin') && (
        <p class="fault">
          No other admin is listed here, and tokens stay on. To get in again, somebody may have to run{' '}
          <code>partline token add</code> on the server.
        </p>
      )}
    </>
  );
}
