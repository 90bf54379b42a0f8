import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { get, type MatchPage } from '../api.ts';
import { currentNumbersOf, isOwnCurrent, plainText } from '../format.ts';
import { navigate, urlOf } from '../location.ts';
import { pause, useRequest } from '../requests.ts';
import { StateBadge } from './parts.tsx';

const TYPING_MS = 120;

/** Enter looks up what was typed, since an old number need not be a product. A match is taken only when chosen. */
export function SearchBox({ shown, takesFocus }: { shown: string; takesFocus?: boolean }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(shown);
  const [isOpen, setOpen] = useState(false);
  const [chosen, setChosen] = useState(-1);
  const asked = isOpen ? text.trim() : '';
  const found = useRequest(
    async (signal) => {
      if (asked === '') return [];
      await pause(TYPING_MS, signal);
      return (await get<MatchPage>('/api/search', { q: asked, limit: 8 }, signal)).products;
    },
    [asked],
  );
  const matches = isOpen ? (found.data ?? []) : [];

  useEffect(() => setText(shown), [shown]);
  useEffect(() => {
    if (takesFocus) input.current?.focus();
    function focusOnSlash(event: KeyboardEvent): void {
      if (event.key !== '/' || (event.target as Element).matches('input, textarea, select')) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    }
    addEventListener('keydown', focusOnSlash);
    return () => removeEventListener('keydown', focusOnSlash);
  }, [takesFocus]);

  function lookUp(event: Event, sku: string): void {
    event.preventDefault();
    setOpen(false);
    setChosen(-1);
    setText(sku);
    if (sku !== '') navigate(urlOf('/part', { sku }));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') setOpen(false);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    setOpen(true);
    setChosen(Math.max(-1, Math.min(matches.length - 1, chosen + step)));
  }

  return (
    <search class="search">
      <form onSubmit={(event) => lookUp(event, matches[chosen]?.sku ?? input.current?.value.trim() ?? '')}>
        <input
          ref={input}
          type="text"
          role="combobox"
          aria-label="Part number or name"
          placeholder="Number or name"
          aria-controls="matches"
          aria-expanded={matches.length > 0}
          aria-autocomplete="list"
          aria-activedescendant={matches[chosen] && `match-${chosen}`}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterkeyhint="search"
          value={text}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setOpen(true);
            setChosen(-1);
          }}
          onKeyDown={onKeyDown}
          onBlur={() => setOpen(false)}
        />
        <button type="submit" class="primary">
          Look up
        </button>
      </form>
      <div id="matches" role="listbox" aria-label="Matches" hidden={matches.length === 0}>
        {matches.map(({ sku, name, state, current }, at) => (
          <div
            key={sku}
            id={`match-${at}`}
            role="option"
            tabIndex={-1}
            aria-selected={at === chosen}
            onMouseDown={(event) => lookUp(event, sku)}
          >
            <span class="sku">{sku}</span> {state !== 'active' && <StateBadge state={state} />}{' '}
            {current.length > 0 && !isOwnCurrent({ sku, current }) && `→ ${plainText(currentNumbersOf({ current }))} `}
            <span class="quiet">{name}</span>
          </div>
        ))}
      </div>
    </search>
  );
}
