import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type CorrectionPage, type CorrectionSummary, get } from '../api.ts';
import { type Outcome, OutcomeNotice } from '../components/correction-outcome.tsx';
import { OffsetPager, offsetIn } from '../components/pager.tsx';
import { PartLink } from '../components/parts.tsx';
import { ReleaseButton } from '../components/release-button.tsx';
import { Empty, Loaded } from '../components/states.tsx';
import { describeSources, formatCorrected, formatField, formatNumber, formatSigned, withOffer } from '../format.ts';
import { may } from '../me.ts';
import { useRequest } from '../requests.ts';

const PAGE = 100;

const STATES: [CorrectionSummary['state'], title: string, meaning: string][] = [
  [
    'changed',
    'Overtaken by a source',
    'A source has changed its word since, which the correction hides. Release it if the source is now right.',
  ],
  ['agreed', 'No longer needed', 'The sources agree now. Releasing these changes nothing, and lets later feeds show.'],
  ['unchanged', 'Still needed', 'The sources say what they said when these were made.'],
];

export function Corrections(): JSX.Element {
  const offset = offsetIn('offset');
  const request = useRequest(
    (signal) => get<CorrectionPage>('/api/corrections', { offset, limit: PAGE }, signal),
    [offset],
  );
  const [outcome, setOutcome] = useState<Outcome>();
  function onEdited(edit?: Outcome): void {
    setOutcome(edit);
    request.reload();
  }
  return (
    <section class="stack">
      <div>
        <h1>Corrections</h1>
        <p class="quiet">A correction shows above every source, until it is released.</p>
      </div>
      {outcome && <OutcomeNotice outcome={outcome} />}
      <Loaded request={request}>
        {({ corrections, counts }) => (
          <>
            {corrections.length === 0 && (
              <Empty title={offset === 0 ? 'No corrections' : 'No more corrections'}>
                <p>A link, price or status is corrected on its part's page.</p>
              </Empty>
            )}
            {STATES.map(([state, title, meaning]) => {
              const shown = corrections.filter((correction) => correction.state === state);
              return (
                shown.length > 0 && (
                  <section key={state} class="card stack" aria-label={title}>
                    <div>
                      <h2>
                        {title} <span class={`badge ${state}`}>{formatNumber(counts[state])}</span>
                      </h2>
                      <p class="quiet">{meaning}</p>
                    </div>
                    <ul class="plain correction-list">
                      {shown.map((one) => (
                        <Entry key={`${one.sku} ${one.source} ${one.field}`} correction={one} onEdited={onEdited} />
                      ))}
                    </ul>
                  </section>
                )
              );
            })}
            <OffsetPager
              label="corrections"
              name="offset"
              size={PAGE}
              offset={offset}
              count={counts.changed + counts.agreed + counts.unchanged}
            />
          </>
        )}
      </Loaded>
    </section>
  );
}

function Entry({
  correction,
  onEdited,
}: {
  correction: CorrectionSummary;
  onEdited(outcome?: Outcome): void;
}): JSX.Element {
  const { sku, field, why, at, by, state } = correction;
  return (
    <li>
      <div>
        <PartLink sku={sku} /> <span class="quiet">{withOffer(formatField(field), correction)}</span>{' '}
        <strong>{formatCorrected(correction)}</strong>
        <div class="quiet fine">
          “{why}”, {formatSigned(at, by)}
        </div>
      </div>
      <div>{state !== 'agreed' && `${describeSources(correction)}.`}</div>
      {may('POST /api/corrections') && <ReleaseButton {...{ correction, onEdited }} />}
    </li>
  );
}
