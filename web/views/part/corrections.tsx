import type { JSX } from 'preact';
import type { CorrectionSummary } from '../../api.ts';
import type { Outcome } from '../../components/correction-outcome.tsx';
import { ReleaseButton } from '../../components/release-button.tsx';
import { describeSources, formatCorrected, formatField, formatSigned, withOffer } from '../../format.ts';
import { FIELD_NAMES } from './correction-form.tsx';

interface CorrectionsProps {
  corrections: CorrectionSummary[];
  /** None where nothing may be released. */
  onEdited: ((outcome?: Outcome) => void) | null;
}

export function Corrections({ corrections, onEdited }: CorrectionsProps): JSX.Element | null {
  if (corrections.length === 0) return null;
  return (
    <section class="card stack" aria-label="Corrections">
      <h2>Corrected by hand</h2>
      {corrections.map((correction) => {
        const { field, source, why, at, by } = correction;
        return (
          <div key={`${source} ${field}`} class="row about">
            <div class="grow wide">
              <p>
                {withOffer(FIELD_NAMES[field] ?? formatField(field), correction)}{' '}
                <strong>{formatCorrected(correction)}</strong> · {why}
              </p>
              <p class="quiet">
                Since {formatSigned(at, by)} · {describeSources(correction)}.
              </p>
            </div>
            {onEdited && <ReleaseButton {...{ correction, onEdited }} />}
          </div>
        );
      })}
    </section>
  );
}
