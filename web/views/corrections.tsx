import type { JSX } from 'preact';
import { type CorrectionPage, type CorrectionSummary, get } from '../api.ts';
import { OffsetPager, offsetIn } from '../components/pager.tsx';
import { PartLink } from '../components/parts.tsx';
import { ReleaseButton } from '../components/release-button.tsx';
import { Empty, Loaded } from '../components/states.tsx';
import { describeSources, formatCorrected, formatField, formatNumber, formatTime, withOffer } from '../format.ts';
import { useRequest } from '../requests.ts';
import type { ViewProps } from './view.ts';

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

export function Corrections({ mayWrite }: ViewProps): JSX.Element {
  const offset = offsetIn('offset');
  const request = useRequest(
    (signal) => get<CorrectionPage>('/api/corrections', { offset, limit: PAGE }, signal),
    [offset],
  );
  return (
    <section class="stack">
      <div>
        <h1>Corrections</h1>
        <p class="quiet">A correction shows above every source, until it is released.</p>
      </div>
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
                        <Entry
                          key={`${one.sku} ${one.source} ${one.field}`}
                          correction={one}
                          onReleased={mayWrite ? request.reload : undefined}
                        />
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
  onReleased,
}: {
  correction: CorrectionSummary;
  onReleased: (() => void) | undefined;
}): JSX.Element {
  const { sku, field, why, at, state } = correction;
  return (
    <li>
      <div>
        <PartLink sku={sku} /> <span class="quiet">{withOffer(formatField(field), correction)}</span>{' '}
        <strong>{formatCorrected(correction)}</strong>
        <div class="quiet fine">
          “{why}”, {formatTime(at)}
        </div>
      </div>
      <div>{state !== 'agreed' && `${describeSources(correction)}.`}</div>
      {onReleased && <ReleaseButton {...{ correction, onReleased }} />}
    </li>
  );
}
