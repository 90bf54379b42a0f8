import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { CorrectionReport, CorrectionSummary } from '../../api.ts';
import { Words } from '../../components/parts.tsx';
import { ReleaseButton } from '../../components/release-button.tsx';
import {
  describeSources,
  formatCorrected,
  formatField,
  formatTime,
  formatValue,
  partsOf,
  withOffer,
} from '../../format.ts';
import { CORRECTABLE } from './correction-form.tsx';

export interface Outcome extends CorrectionReport {
  verb: 'corrected' | 'released';
}

/** What a correction or a release has changed, and what it may have broken. */
export function OutcomeNotice({ outcome }: { outcome: Outcome }): JSX.Element {
  const { sku, verb, changes, loops, notCarried, collides } = outcome;
  const notice = useRef<HTMLDivElement>(null);
  // The button that was pressed is gone. Not a layout effect, since its dialog would then still hold the focus.
  useEffect(() => notice.current?.focus(), [outcome]);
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
  if (corrections.length === 0) return null;
  return (
    <section class="card stack" aria-label="Corrections">
      <h2>Corrected by hand</h2>
      {corrections.map((correction) => {
        const { field, source, why, at } = correction;
        return (
          <div key={`${source} ${field}`} class="row about">
            <div class="grow wide">
              <p>
                {withOffer(CORRECTABLE[field] ?? formatField(field), correction)}{' '}
                <strong>{formatCorrected(correction)}</strong> · {why}
              </p>
              <p class="quiet">
                Since {formatTime(at)} · {describeSources(correction)}.
              </p>
            </div>
            {onReleased && <ReleaseButton {...{ correction, onReleased }} />}
          </div>
        );
      })}
    </section>
  );
}
