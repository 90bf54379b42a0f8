/** The URL holds what a view shows, so that any view can be linked to, reloaded, and gone back to. */
import { useLayoutEffect, useState } from 'preact/hooks';

type Value = string | number | boolean | null | undefined;
export type Query = Record<string, Value | string[]>;

/** Leaves out what is blank or false. */
export function urlOf(path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, String(value)]] : [])),
  );
  return pairs.length === 0 ? path : `${path}?${new URLSearchParams(pairs)}`;
}

export type Parameters = Partial<Record<string, string>>;

export function currentParameters(): Parameters {
  return Object.fromEntries(new URLSearchParams(location.search));
}

/** The current view's URL, with some parameters changed. */
export function urlWith(changes: Query): string {
  return urlOf(location.pathname, { ...currentParameters(), ...changes });
}

/** A link, a lookup and Back each begin a visit. Its view starts afresh, so it shows nothing but what the URL gives now. */
interface Visit {
  number: number;
  isLookup?: boolean;
}

/** Where a view was left. It is kept with the history's entry. */
interface Place {
  scroll: number;
  href: string | null;
  /** Among the links with that `href`. */
  nth: number;
}

let visit: Visit = { number: 0 };
let shownUrl = here();
let placeToReturnTo: Place | null = history.state;

function here(): string {
  return location.pathname + location.search;
}

function announce(): void {
  shownUrl = here();
  dispatchEvent(new Event('navigated'));
}

/** Changes the URL within a visit. */
export function navigate(url: string, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', url);
  announce();
}

/** Changes some of the current view's parameters. */
export function refine(changes: Query, options?: { replace: boolean }): void {
  navigate(urlWith(changes), options);
}

export function lookUp(sku: string): void {
  beginVisit(urlOf('/part', { sku }), null);
}

function beginVisit(url: string, link: Element | null): void {
  const href = link?.getAttribute('href') ?? null;
  history.replaceState({ scroll: scrollY, href, nth: link ? linksTo(href).indexOf(link) : -1 } satisfies Place, '');
  visit = { number: visit.number + 1, isLookup: !link };
  placeToReturnTo = null;
  navigate(url, { replace: url === here() });
  scrollTo(0, 0);
}

function linksTo(href: string | null): Element[] {
  return [...document.querySelectorAll('main a')].filter((link) => link.getAttribute('href') === href);
}

/** The browser would do this before the rows are there, so it is called whenever something has loaded. */
export function returnToPlace(): void {
  if (!placeToReturnTo || document.querySelector('main .loading')) return;
  const { scroll, href, nth } = placeToReturnTo;
  placeToReturnTo = null;
  // Whoever has begun to type the next number must not lose the caret.
  if (document.activeElement?.closest('header search')) return;
  scrollTo(0, scroll);
  (linksTo(href)[nth] as HTMLElement | undefined)?.focus();
}

export function useLocation(): { path: string; parameters: Parameters; visit: Visit } {
  const [, setState] = useState({});
  useLayoutEffect(() => {
    const update = (): void => setState({});
    addEventListener('navigated', update);
    return () => removeEventListener('navigated', update);
  }, []);
  return { path: location.pathname, parameters: currentParameters(), visit };
}

/** Takes over the page's own links, and Back and Forward. */
export function handleNavigation(): void {
  history.scrollRestoration = 'manual';
  addEventListener('popstate', () => {
    // A link to a fragment stays in its view.
    if (here() === shownUrl) return;
    visit = { number: visit.number + 1 };
    placeToReturnTo = history.state;
    scrollTo(0, 0);
    announce();
  });
  addEventListener('click', (event) => {
    const link = (event.target as Element).closest('a:not([target])');
    const href = link?.getAttribute('href');
    if (!href?.startsWith('/') || event.defaultPrevented || opensElsewhere(event)) return;
    event.preventDefault();
    beginVisit(href, link);
    document.querySelector('main')?.focus({ preventScroll: true });
  });
}

export function opensElsewhere({ ctrlKey, metaKey, shiftKey, altKey }: MouseEvent): boolean {
  return ctrlKey || metaKey || shiftKey || altKey;
}
