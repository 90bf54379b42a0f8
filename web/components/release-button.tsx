import type { JSX } from 'preact';
import { type CorrectionReport, type CorrectionSummary, call } from '../api.ts';
import { describeSources, formatCorrected, formatField, withOffer } from '../format.ts';
import { ConfirmButton } from './confirm.tsx';

interface ReleaseProps {
  correction: CorrectionSummary;
  onReleased(report: CorrectionReport): void;
}

export function ReleaseButton({ correction, onReleased }: ReleaseProps): JSX.Element {
  const { sku, field, source } = correction;
  const action = `Release the ${withOffer(`${formatField(field)} of ${sku}`, correction)}`;
  return (
    <ConfirmButton
      label="Release"
      fullLabel={action}
      title={`${action}?`}
      yes="Release 1 correction"
      act={() =>
        call<CorrectionReport>('POST', '/api/corrections', { body: { sku, release: true, field, source } }).then(
          onReleased,
        )
      }
    >
      {() => (
        <>
          <p>
            In place of <strong>{formatCorrected(correction)}</strong>, what the sources say will show.
          </p>
          <p class="quiet">{describeSources(correction)}.</p>
        </>
      )}
    </ConfirmButton>
  );
}
