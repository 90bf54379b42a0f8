/** What a correction or a release changes, and what it may break. */
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { CorrectionReport } from '../api.ts';
import { formatField, formatValue, partsOf } from '../format.ts';
import { Words } from './parts.tsx';

export interface Outcome extends CorrectionReport {
  verb: 'corrected' | 'released';
}

export function describeChanges({ changes }: CorrectionReport): string {
  const changed = changes.map(({ field, from, to }) => {
    const [before, after] = [formatValue(field, from), formatValue(field, to)];
    return `${formatField(field)} ${from === to ? 'stays' : `${before} →`} ${after}`;
  });
  return changed.join('; ');
}

export function isSound({ loops, notCarried, collides }: CorrectionReport): boolean {
  return loops.length + notCarried.length === 0 && !collides;
}

export function Warnings({ loops, notCarried, collides }: CorrectionReport): JSX.Element {
  return (
    <>
      {loops.map((loop) => (
        <p key={loop[0]}>
          That makes a loop: <Words phrase={partsOf(loop, 'and')} /> replace each other.
        </p>
      ))}
      {notCarried.length > 0 && (
        <p>
          No source lists <Words phrase={partsOf(notCarried, 'or')} />. Check the spelling.
        </p>
      )}
      {collides && <p>That leaves the number standing for different parts, until its brand says which is meant.</p>}
    </>
  );
}

export function OutcomeNotice({ outcome }: { outcome: Outcome }): JSX.Element {
  const notice = useRef<HTMLDivElement>(null);
  // The button that was pressed is gone. Not a layout effect, since its dialog would then still hold the focus.
  useEffect(() => notice.current?.focus(), [outcome]);
  return (
    <div class={`notice ${isSound(outcome) ? 'good' : 'warn'}`} role="status" tabIndex={-1} ref={notice}>
      <div>
        <p>
          <span class="sku">{outcome.sku}</span> is {outcome.verb}: {describeChanges(outcome)}.
        </p>
        <Warnings {...outcome} />
      </div>
    </div>
  );
}
