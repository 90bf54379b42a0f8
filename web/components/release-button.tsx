import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { type CorrectionReport, type CorrectionSummary, call, type Refused } from '../api.ts';
import { describeSources, formatField, withOffer } from '../format.ts';
import { ConfirmButton } from './confirm.tsx';
import { describeChanges, isSound, type Outcome, Warnings } from './correction-outcome.tsx';

interface ReleaseProps {
  correction: CorrectionSummary;
  /** Without an outcome where somebody else has changed the correction meanwhile, so that the view is out of date. */
  onEdited(outcome?: Outcome): void;
}

export function ReleaseButton({ correction, onEdited }: ReleaseProps): JSX.Element {
  const { sku, field, source, at } = correction;
  const action = `Release the ${withOffer(`${formatField(field)} of ${sku}`, correction)}`;
  const isStale = useRef(false);
  function release(dryRun: boolean, signal?: AbortSignal): Promise<CorrectionReport> {
    isStale.current = false;
    const body = { sku, release: true, field, source, madeAt: at, dryRun };
    return call<CorrectionReport>('POST', '/api/corrections', { body, signal }).catch((error: Refused) => {
      isStale.current = error.code === 'NOT_FOUND';
      throw error;
    });
  }
  return (
    <ConfirmButton
      label="Release"
      fullLabel={action}
      title={`${action}?`}
      yes="Release 1 correction"
      rehearse={(signal) => release(true, signal)}
      act={async () => onEdited({ ...(await release(false)), verb: 'released' })}
      onClose={() => isStale.current && onEdited()}
    >
      {(report) => (
        <>
          <p>
            This will show: <strong>{describeChanges(report)}</strong>.
          </p>
          {!isSound(report) && (
            <div class="notice warn">
              <div>
                <Warnings {...report} />
              </div>
            </div>
          )}
          <p class="quiet">{describeSources(correction)}.</p>
        </>
      )}
    </ConfirmButton>
  );
}
