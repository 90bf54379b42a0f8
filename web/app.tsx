import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { type Caller, signOut } from './api.ts';
import { Refusal } from './components/refusal.tsx';
import { SearchBox } from './components/search-box.tsx';
import { Empty, Loaded } from './components/states.tsx';
import { useLocation } from './location.ts';
import logo from './logo.svg';
import { loadMe, may, type Route } from './me.ts';
import { useRequest } from './requests.ts';
import { Browse } from './views/browse.tsx';
import { Corrections } from './views/corrections.tsx';
import { Feed } from './views/feeds/feed.tsx';
import { Feeds } from './views/feeds/feeds.tsx';
import { Home } from './views/home.tsx';
import { Import } from './views/import/import.tsx';
import { Order } from './views/order/order.tsx';
import { Part } from './views/part/part.tsx';
import { Problems } from './views/problems.tsx';
import { SignIn } from './views/sign-in.tsx';
import { Sources } from './views/sources.tsx';
import { Tokens } from './views/tokens.tsx';
import type { ViewProps } from './views/view.ts';

/** A view shows only to those who may call its route. */
type Entry = [title: string, View: (props: ViewProps) => JSX.Element, route?: Route];

const MENU: Record<string, Entry> = {
  '/browse': ['Browse', Browse, 'GET /api/products'],
  '/order': ['Order list', Order, 'POST /api/orders'],
  '/import': ['Import', Import, 'POST /api/imports'],
  '/problems': ['Problems', Problems, 'GET /api/problems'],
  '/feeds': ['Feeds', Feeds, 'GET /api/status'],
  '/sources': ['Sources', Sources, 'GET /api/sources'],
  '/corrections': ['Corrections', Corrections, 'GET /api/corrections'],
  '/tokens': ['Tokens', Tokens, 'GET /api/tokens'],
};
const VIEWS: typeof MENU = { ...MENU, '/feed': ['Feed', Feed, 'GET /api/feeds/:feed'] };

export function App(): JSX.Element {
  const { path, parameters, visit } = useLocation();
  const caller = useRequest(loadMe, []);
  const [isRefused, setRefused] = useState(false);
  useLayoutEffect(() => {
    addEventListener('tokenrefused', () => setRefused(true));
    addEventListener('signedin', () => {
      setRefused(false);
      caller.reload();
    });
  }, []);
  const me = isRefused ? undefined : caller.data;
  const sku = path === '/part' ? parameters.sku?.trim() : undefined;
  const isHome = path === '/' || (path === '/part' && !sku);
  const [title, Asked, route]: Entry = isHome
    ? ['', Home]
    : sku
      ? [sku, Part]
      : (VIEWS[path] ?? ['Not found', NotFound]);
  const View = route && !may(route) ? NotAllowed : Asked;
  useEffect(() => {
    document.title = title ? `${title} · Partline` : 'Partline';
  }, [title]);

  return (
    <>
      <a class="skip" href="#main">
        Skip to content
      </a>
      <header class="bar">
        <a class="brand" href="/">
          <img src={logo} alt="" />
          <span>Partline</span>
        </a>
        {me && !isHome && <SearchBox key={visit.number} shown={sku ?? ''} takesFocus={visit.isLookup} />}
        {me?.name && <Who {...me} />}
        {me && <Menu path={path} />}
      </header>
      <main id="main" tabIndex={-1}>
        {isRefused && <SignIn />}
        {/* The view stays behind the form, with all that was typed into it. */}
        {(caller.data || !isRefused) && (
          <div hidden={isRefused}>
            <Loaded request={caller}>{(me) => <View key={visit.number} parameters={parameters} me={me} />}</Loaded>
          </div>
        )}
      </main>
      <Refusal key={visit.number} />
    </>
  );
}

function Who({ name, role }: Caller): JSX.Element {
  return (
    <p class="who">
      <span>
        Signed in as <strong>{name}</strong>, {role}
      </span>
      <button type="button" class="as-link" onClick={signOut}>
        Sign out
      </button>
    </p>
  );
}

function Menu({ path }: { path: string }): JSX.Element {
  return (
    <nav aria-label="Views">
      {Object.entries(MENU)
        .filter(([, [, , route]]) => !route || may(route))
        .map(([href, [label]]) => (
          <a key={href} href={href} aria-current={href === path ? 'page' : undefined}>
            {label}
          </a>
        ))}
    </nav>
  );
}

function NotAllowed({ me }: ViewProps): JSX.Element {
  return (
    <Empty title={`This page is not for a ${me.role}`}>
      <p>An admin can give you a token with another role.</p>
      <a href="/">Look up a part</a>
    </Empty>
  );
}

function NotFound(): JSX.Element {
  return (
    <Empty title="There is no such page">
      <a href="/">Look up a part</a>
    </Empty>
  );
}
