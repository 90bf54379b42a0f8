/** The URL holds what a view shows, so that any view can be linked to, reloaded, and gone back to. */
import { useEffect, useState } from 'preact/hooks';

type Value = string | number | boolean | null | undefined;
export type Query = Record<string, Value | string[]>;

/** Leaves out what is blank or false. */
export function urlOf(path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, String(value)]] : [])),
  );
  return pairs.length === 0 ? path : `${path}?${new URLSearchParams(pairs)}`;
}

export function navigate(url: string, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', url);
  dispatchEvent(new PopStateEvent('popstate'));
}

/** Changes some of the current view's parameters. */
export function refine(changes: Query, options?: { replace: boolean }): void {
  navigate(urlOf(location.pathname, { ...parameters(), ...changes }), options);
}

export type Parameters = Partial<Record<string, string>>;

function parameters(): Parameters {
  return Object.fromEntries(new URLSearchParams(location.search));
}

export function useLocation(): { path: string; parameters: Parameters } {
  const [, setHref] = useState(location.href);
  useEffect(() => {
    const update = (): void => setHref(location.href);
    addEventListener('popstate', update);
    addEventListener('click', followLink);
    return () => {
      removeEventListener('popstate', update);
      removeEventListener('click', followLink);
    };
  }, []);
  return { path: location.pathname, parameters: parameters() };
}

function followLink(event: MouseEvent): void {
  const href = (event.target as Element).closest('a:not([target])')?.getAttribute('href');
  if (!href?.startsWith('/') || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(href);
  scrollTo(0, 0);
  document.querySelector('main')?.focus({ preventScroll: true });
}
