import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type CorrectionReport, call, type Details, get } from '../../api.ts';
import { ActionButton, Loaded } from '../../components/states.tsx';
import { refine, urlWith } from '../../location.ts';
import { useRequest } from '../../requests.ts';
import type { ViewProps } from '../view.ts';
import { Answer } from './answer.tsx';
import { CorrectionForm, closeCorrection } from './correction-form.tsx';
import { Corrections, type Outcome, OutcomeNotice } from './corrections.tsx';
import { DayField, Family, NO_DAY } from './family.tsx';
import { History, Offers, Statements } from './origins.tsx';
import { PickList, Stock } from './pick-list.tsx';
import { RelatedParts } from './related-parts.tsx';
import { Unknown } from './unknown.tsx';

export function Part({ parameters, mayWrite }: ViewProps): JSX.Element {
  const { sku = '', at } = parameters;
  // All that is shown is read again after each edit.
  const [{ edits, outcome }, setEdited] = useState<{ edits: number; outcome?: Outcome }>({ edits: 0 });
  const request = useRequest(
    async (signal) => ({ day: at, details: await get<Details>('/api/show', { sku, at }, signal) }),
    [sku, at, edits],
  );
  const onEdited = (outcome?: Outcome): void => setEdited((held) => ({ edits: held.edits + 1, outcome }));
  const onReleased = (report: CorrectionReport): void => onEdited({ ...report, verb: 'released' });
  function onCorrected(report: CorrectionReport): void {
    closeCorrection();
    onEdited({ ...report, verb: 'corrected' });
  }

  if (request.option === 'at') {
    return (
      <section class="card stack">
        <h1 class="sku">{sku}</h1>
        <DayField at={at} error={NO_DAY} />
      </section>
    );
  }
  return (
    <Loaded request={request}>
      {({ day, details }) => {
        const { state, family, product, collision } = details;
        const hasFamily = day || family.links.length + family.upcoming.length + (product?.links.length ?? 0) > 0;
        const corrections = <Corrections corrections={details.corrections} onReleased={mayWrite ? onReleased : null} />;
        return (
          <>
            {outcome && <OutcomeNotice outcome={outcome} />}
            {day && <DayNotice day={day} />}
            {state === 'unknown' ? (
              <>
                <Unknown details={details} after={parameters.after} />
                {corrections}
              </>
            ) : (
              <>
                <Answer details={details}>{mayWrite && <Actions details={details} onRestored={onEdited} />}</Answer>
                {mayWrite && parameters.correct && (
                  <CorrectionForm details={details} parameters={parameters} onCorrected={onCorrected} />
                )}
                {corrections}
                <RelatedParts {...details} />
                {hasFamily && <Family details={details} at={at} />}
                {!collision && (
                  <div class="pair">
                    <Stock {...details} />
                    <PickList details={details} parameters={parameters} edits={edits} />
                  </div>
                )}
                <Offers {...details} />
                <History sku={details.sku} isOpen={Boolean(parameters.history)} edits={edits} />
                <Statements details={details} />
              </>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function DayNotice({ day }: { day: string }): JSX.Element {
  return (
    <div class="notice warn" role="status">
      <p>
        This answer has the links and prices of <strong>{day}</strong>. Stock is today's.
      </p>
      <a href={urlWith({ at: null })}>Back to today</a>
    </div>
  );
}

function Actions({ details, onRestored }: { details: Details; onRestored(): void }): JSX.Element {
  const { sku, state, collision } = details;
  const collides = collision?.some((offer) => offer.sku === sku);
  async function restore(): Promise<void> {
    await call('POST', '/api/restore', { body: { skus: [sku] } });
    onRestored();
  }
  return (
    <>
      {state === 'archived' && <ActionButton act={restore}>Restore</ActionButton>}
      <button
        type="button"
        class="small"
        onClick={() => refine({ correct: collides ? 'brand' : 'successor' }, { replace: true })}
      >
        {collides ? 'Say which is meant…' : 'Correct…'}
      </button>
    </>
  );
}
