import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Access, get, hasToken, signOut } from './api.ts';
import { SearchBox } from './components/search-box.tsx';
import { Empty, Loaded } from './components/states.tsx';
import { useLocation } from './location.ts';
import logo from './logo.svg';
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
import type { ViewProps } from './views/view.ts';

const MENU: Record<string, [title: string, View: (props: ViewProps) => JSX.Element]> = {
  '/browse': ['Browse', Browse],
  '/order': ['Order list', Order],
  '/import': ['Import', Import],
  '/problems': ['Problems', Problems],
  '/feeds': ['Feeds', Feeds],
  '/sources': ['Sources', Sources],
  '/corrections': ['Corrections', Corrections],
};
const VIEWS: typeof MENU = { ...MENU, '/feed': ['Feed', Feed] };

export function App(): JSX.Element {
  const { path, parameters, visit } = useLocation();
  const health = useRequest((signal) => get<{ access: Access }>('/api/health', {}, signal), []);
  const access = health.data?.access ?? 'none';
  const [isRefused, setRefused] = useState(false);
  useEffect(() => addEventListener('tokenrefused', () => setRefused(true)), []);
  const isSignedIn = access !== 'none' && !isRefused;
  const mayWrite = access === 'write';
  const sku = path === '/part' ? parameters.sku?.trim() : undefined;
  const isHome = path === '/' || (path === '/part' && !sku);
  const [title, View] = isHome ? ['', Home] : sku ? [sku, Part] : (VIEWS[path] ?? ['Not found', NotFound]);
  useEffect(() => {
    document.title = title ? `${title} · Partline` : 'Partline';
  }, [title]);

  function onToken(): void {
    setRefused(false);
    health.reload();
  }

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
        {isSignedIn && !isHome && <SearchBox key={visit.number} shown={sku ?? ''} takesFocus={visit.isLookup} />}
        {isSignedIn && <Menu path={path} mayWrite={mayWrite} />}
      </header>
      <main id="main" tabIndex={-1}>
        <Loaded request={health}>
          {() => (
            <>
              {!isSignedIn && <SignIn onToken={onToken} />}
              {access !== 'none' && (
                // It stays behind the form, with all that was typed into it.
                <div class="stack" hidden={isRefused}>
                  <View key={visit.number} parameters={parameters} mayWrite={mayWrite} />
                </div>
              )}
            </>
          )}
        </Loaded>
      </main>
    </>
  );
}

function Menu({ path, mayWrite }: { path: string; mayWrite: boolean }): JSX.Element {
  return (
    <nav aria-label="Views">
      {Object.entries(MENU)
        .filter(([href]) => mayWrite || href !== '/import')
        .map(([href, [label]]) => (
          <a key={href} href={href} aria-current={href === path ? 'page' : undefined}>
            {label}
          </a>
        ))}
      {hasToken() && (
        <button type="button" onClick={signOut}>
          Sign out
        </button>
      )}
    </nav>
  );
}

function NotFound(): JSX.Element {
  return (
    <Empty title="There is no such page">
      <a href="/">Look up a part</a>
    </Empty>
  );
}
