import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { get, type MatchPage } from '../api.ts';
import { currentNumbersOf, describeCollision, isOwnCurrent, plainText } from '../format.ts';
import { lookUp } from '../location.ts';
import { pause, useRequest } from '../requests.ts';
import { StateBadge } from './parts.tsx';
import { watchForScans } from './scans.ts';

const TYPING_MS = 120;
const MOST_MATCHES = 8;

/** Enter looks up what was typed, since an old number need not be a product. A match is taken only when chosen. */
export function SearchBox({ shown, takesFocus }: { shown: string; takesFocus?: boolean }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(shown);
  // Keys may come before the matches do. So a choice is a place in their list, and Enter waits for that list.
  const [list, setList] = useState<{ place: number; isTaken?: boolean } | null>(null);
  const asked = list ? text.trim() : '';
  const found = useRequest(
    async (signal) => {
      if (asked === '') return [];
      await pause(TYPING_MS, signal);
      return (await get<MatchPage>('/api/search', { q: asked, limit: MOST_MATCHES }, signal)).products;
    },
    [asked],
  );
  const matches = list ? (found.data ?? []) : [];
  const place = Math.min(list?.place ?? -1, (found.isLoading ? MOST_MATCHES : matches.length) - 1);
  const chosen = found.isLoading ? undefined : matches[place];

  useLayoutEffect(() => {
    if (list?.isTaken && !found.isLoading && asked !== '') lookUp(chosen?.sku ?? asked);
  });
  useLayoutEffect(() => {
    const box = input.current as HTMLInputElement;
    // A keyboard on the screen would cover the answer.
    if (takesFocus && !(shown && matchMedia('(pointer: coarse)').matches)) box.focus();
    const listening = new AbortController();
    addEventListener('keydown', watchForScans(lookUp), { signal: listening.signal });
    addEventListener('keydown', (event) => sendToBox(event, box), { signal: listening.signal });
    return () => listening.abort();
  }, []);

  function submit(event: Event): void {
    event.preventDefault();
    // The next number may be typed while Enter still waits for the list, and must replace this one.
    input.current?.select();
    if (place >= 0) setList({ place, isTaken: true });
    else if (text.trim() !== '') lookUp(text.trim());
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') setList(null);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    setList({ place: Math.max(-1, place + step) });
  }

  return (
    <search class="search">
      <form onSubmit={submit}>
        <input
          ref={input}
          type="text"
          role="combobox"
          aria-label="Part number or name"
          placeholder="Number or name"
          aria-controls="matches"
          aria-expanded={matches.length > 0}
          aria-autocomplete="list"
          aria-activedescendant={chosen && `match-${place}`}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterkeyhint="search"
          value={text}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setList({ place: -1 });
          }}
          onKeyDown={onKeyDown}
          onFocus={(event) => event.currentTarget.select()}
          onBlur={() => setList(null)}
        />
        <button type="submit" class="primary">
          Look up
        </button>
      </form>
      <div id="matches" role="listbox" aria-label="Matches" hidden={matches.length === 0}>
        {matches.map(({ sku, name, state, current, ...more }, at) => (
          <div
            key={sku}
            id={`match-${at}`}
            role="option"
            tabIndex={-1}
            aria-selected={sku === chosen?.sku}
            onMouseDown={(event) => {
              event.preventDefault();
              lookUp(sku);
            }}
          >
            <span class="sku">{sku}</span> {state !== 'active' && <StateBadge state={state} />}{' '}
            {current.length > 0 && !isOwnCurrent({ sku, current }) && `→ ${plainText(currentNumbersOf({ current }))} `}
            <span class="quiet">{describeCollision(more) ?? name}</span>
          </div>
        ))}
      </div>
    </search>
  );
}

/** What is typed or scanned outside a field begins the next lookup. A slash only goes to the box, also from a quantity. */
function sendToBox(event: KeyboardEvent, box: HTMLInputElement): void {
  const target = event.target as HTMLElement;
  if (!/^\S$/u.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  const isSlash = event.key === '/';
  if (target.closest('input, textarea, select, dialog') && !(isSlash && target.matches('[type=number]'))) return;
  if (isSlash) event.preventDefault();
  box.focus();
}
