import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type CorrectionReport, type CorrectionSummary, call } from '../../api.ts';
import { Words } from '../../components/parts.tsx';
import { ActionButton } from '../../components/states.tsx';
import { countOf, formatField, formatTime, formatValue, partsOf } from '../../format.ts';
import { CORRECTABLE } from './correction-form.tsx';

export interface Outcome extends CorrectionReport {
  verb: 'corrected' | 'released';
}

/** What a correction or a release has changed, and what it may have broken. */
export function OutcomeNotice({ outcome }: { outcome: Outcome }): JSX.Element {
  const { sku, verb, changes, loops, notCarried, collides } = outcome;
  const notice = useRef<HTMLDivElement>(null);
  // The button that was pressed is gone.
  useLayoutEffect(() => notice.current?.focus(), [outcome]);
  const changed = changes.map(({ field, from, to }) => {
    const [before, after] = [formatValue(field, from), formatValue(field, to)];
    return `${formatField(field)} ${from === to ? 'stays' : `${before} →`} ${after}`;
  });
  const isSound = loops.length + notCarried.length === 0 && !collides;
  return (
    <div class={`notice ${isSound ? 'good' : 'warn'}`} role="status" tabIndex={-1} ref={notice}>
      <div>
        <p>
          <span class="sku">{sku}</span> is {verb}: {changed.join('; ')}.
        </p>
        {loops.map((loop) => (
          <p key={loop[0]}>
            That makes a loop: <Words phrase={partsOf(loop, 'and')} /> replace each other.
          </p>
        ))}
        {notCarried.length > 0 && (
          <p>
            No source carries <Words phrase={partsOf(notCarried, 'or')} />. Check the spelling.
          </p>
        )}
        {collides && <p>The number stands for different parts, until its brand says which is meant.</p>}
      </div>
    </div>
  );
}

interface CorrectionsProps {
  corrections: CorrectionSummary[];
  /** None for a token that may only read. */
  onReleased: ((report: CorrectionReport) => void) | null;
}

export function Corrections({ corrections, onReleased }: CorrectionsProps): JSX.Element | null {
  const [asked, setAsked] = useState<string>();
  if (corrections.length === 0) return null;
  async function release({ sku, field }: CorrectionSummary): Promise<void> {
    onReleased?.(await call('POST', '/api/corrections', { body: { sku, release: true, field } }));
    setAsked(undefined);
  }
  return (
    <section class="card stack" aria-label="Corrections">
      <h2>Corrected by hand</h2>
      {corrections.map((correction) => {
        const { field, value, currency, why, at, sources } = correction;
        const name = CORRECTABLE[field] ?? formatField(field);
        const speaking = sources.filter(({ now }) => now !== null).length;
        return (
          <div key={field} class="row about">
            <div class="grow wide">
              <p>
                {name} <strong>{[formatValue(field, value), value && currency].join(' ').trim()}</strong> · {why}
              </p>
              <p class="quiet">
                Since {formatTime(at)}. {describeSources(correction)}
              </p>
            </div>
            {onReleased && (
              <button
                type="button"
                class="small"
                aria-label={`Release “${name}”`}
                aria-expanded={asked === field}
                onClick={() => setAsked(asked === field ? undefined : field)}
              >
                Release…
              </button>
            )}
            {onReleased && asked === field && (
              <div class="notice warn" role="alert">
                <p>
                  This removes 1 correction.{' '}
                  {speaking > 0
                    ? `The word of ${countOf(speaking, 'source')} then counts again.`
                    : 'No source gives a value.'}
                </p>
                <ActionButton look="danger" act={() => release(correction)}>
                  Release it
                </ActionButton>
                <button type="button" onClick={() => setAsked(undefined)}>
                  Keep it
                </button>
              </div>
            )}
          </div>
        );
      })}
    </section>
  );
}

function describeSources({ field, state, sources }: CorrectionSummary): string {
  if (state === 'agreed') return 'The sources agree now, so it can be released.';
  const words = sources.map(({ source, before, now }) =>
    before === now
      ? `${source} still says ${formatValue(field, now)}`
      : `${source} has changed its word from ${formatValue(field, before)} to ${formatValue(field, now)}`,
  );
  return words.length > 0 ? `Of the sources, ${words.join('; ')}.` : 'No source says anything of it.';
}
