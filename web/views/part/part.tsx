import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type CorrectionReport, call, type Details, get } from '../../api.ts';
import { type Outcome, OutcomeNotice } from '../../components/correction-outcome.tsx';
import { ActionButton, Loaded } from '../../components/states.tsx';
import { refine } from '../../location.ts';
import { may, seesPrices } from '../../me.ts';
import { useRequest } from '../../requests.ts';
import type { ViewProps } from '../view.ts';
import { Answer } from './answer.tsx';
import { CorrectionForm, closeCorrection } from './correction-form.tsx';
import { Corrections } from './corrections.tsx';
import { DayField, DayNotice } from './day.tsx';
import { Family } from './family.tsx';
import { History, Offers, Statements } from './origins.tsx';
import { PickList, Stock } from './pick-list.tsx';
import { Prices } from './price-chart.tsx';
import { RelatedParts } from './related-parts.tsx';
import { Unknown } from './unknown.tsx';

export function Part({ parameters }: ViewProps): JSX.Element {
  const { sku = '', at } = parameters;
  // All that is shown is read again after each edit.
  const [{ edits, outcome }, setEdited] = useState<{ edits: number; outcome?: Outcome }>({ edits: 0 });
  const request = useRequest(
    async (signal) => ({ day: at, details: await get<Details>('/api/show', { sku, at }, signal) }),
    [sku, at, edits],
  );
  const onEdited = (outcome?: Outcome): void => setEdited((held) => ({ edits: held.edits + 1, outcome }));
  function onCorrected(report: CorrectionReport): void {
    closeCorrection();
    onEdited({ ...report, verb: 'corrected' });
  }

  if (request.option === 'at') {
    return (
      <section class="card stack">
        <h1 class="sku">{sku}</h1>
        <DayField at={at} isRefused />
      </section>
    );
  }
  return (
    <Loaded request={request}>
      {({ day, details }) => {
        const { state, family, product, collision } = details;
        const hasFamily = family.links.length + family.upcoming.length + (product?.links.length ?? 0) > 0;
        // A correction changes today's values, which a view of another day does not show.
        const mayCorrect = may('POST /api/corrections') && !day && !at;
        const corrections = <Corrections corrections={details.corrections} onEdited={mayCorrect ? onEdited : null} />;
        return (
          <>
            {outcome && <OutcomeNotice outcome={outcome} />}
            {day && <DayNotice day={day} isPast={details.past !== undefined} />}
            {state === 'unknown' ? (
              <>
                <Unknown details={details} after={parameters.after} />
                {corrections}
              </>
            ) : (
              <>
                <Answer details={details}>
                  <DayField at={at} />
                  {mayCorrect && <Actions details={details} onRestored={onEdited} />}
                </Answer>
                {mayCorrect && parameters.correct && (
                  <CorrectionForm
                    key={parameters.source}
                    details={details}
                    parameters={parameters}
                    onCorrected={onCorrected}
                  />
                )}
                {corrections}
                <RelatedParts {...details} />
                {hasFamily && <Family details={details} />}
                {!collision && (
                  <div class="pair stock-and-picks">
                    <Stock {...details} />
                    <PickList details={details} parameters={parameters} edits={edits} />
                  </div>
                )}
                <Offers details={details} mayCorrect={mayCorrect} />
                {product && seesPrices() && <Prices sku={details.sku} at={day} edits={edits} />}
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

function Actions({ details, onRestored }: { details: Details; onRestored(): void }): JSX.Element {
  const { sku, state, collision } = details;
  const collides = collision?.some((offer) => offer.sku === sku);
  async function restore(): Promise<void> {
    await call('POST', '/api/restore', { body: { skus: [sku] } });
    onRestored();
  }
  return (
    <>
      {state === 'archived' && may('POST /api/restore') && <ActionButton act={restore}>Restore</ActionButton>}
      <button
        type="button"
        class="small"
        onClick={() => refine({ correct: collides ? 'brand' : 'successor', source: null }, { replace: true })}
      >
        {collides ? 'Say which is meant…' : 'Correct…'}
      </button>
    </>
  );
}
