/** How a part or a feed appears in a sentence or a table. */
import type { JSX } from 'preact';
import type { State } from '../api.ts';
import { type Phrase, STATE_NAMES } from '../format.ts';
import { currentParameters, urlOf } from '../location.ts';
import { may } from '../me.ts';

/** A link from a view of another day stays on that day. */
export function partUrl(sku: string): string {
  return urlOf('/part', { sku, at: currentParameters().at });
}

export function PartLink({ sku }: { sku: string }): JSX.Element {
  return (
    <a class="sku" href={partUrl(sku)}>
      {sku}
    </a>
  );
}

const PUNCTUATION = /^[,.?)]*/;

/** A number takes its comma or full stop along, which would otherwise begin the next line. */
export function Words({ phrase }: { phrase: Phrase }): JSX.Element {
  const words = phrase.filter((word) => word !== '');
  return (
    <>
      {words.map((word, at) => {
        if (typeof word === 'string') return typeof words[at - 1] === 'object' ? word.replace(PUNCTUATION, '') : word;
        const next = words[at + 1];
        return (
          <span key={at} class="tied">
            <PartLink sku={word.sku} />
            {typeof next === 'string' && PUNCTUATION.exec(next)?.[0]}
          </span>
        );
      })}
    </>
  );
}

export function StateBadge({ state }: { state: State }): JSX.Element {
  return <span class={`badge ${state}`}>{STATE_NAMES[state]}</span>;
}

export function FeedLink({ feed }: { feed: number }): JSX.Element {
  return may('GET /api/feeds/:feed') ? <a href={urlOf('/feed', { feed })}>feed {feed}</a> : <>feed {feed}</>;
}

/** With its state where that is news, which saves a table a column. */
export function PartName({ name, state }: { name: string | null | undefined; state: State }): JSX.Element {
  return (
    <>
      {name} {state !== 'active' && <StateBadge state={state} />}
    </>
  );
}
