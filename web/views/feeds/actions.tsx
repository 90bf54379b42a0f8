import type { JSX } from 'preact';
import { type CatalogStatus, call, type FeedDetails, get, type UndoReport } from '../../api.ts';
import { ConfirmButton } from '../../components/confirm.tsx';
import { Objections } from '../../components/objections.tsx';
import { ActionButton } from '../../components/states.tsx';
import { countOf, formatNumber, notesOnRestoring } from '../../format.ts';
import { useRequest } from '../../requests.ts';
import { Effect } from './changes.tsx';
import { FeedProgress } from './progress.tsx';
import { Counts } from './report.tsx';

/** What can be done with a feed in its state. */
export function Actions({ details, onDone }: { details: FeedDetails; onDone(): void }): JSX.Element {
  const { feed, state, report, allRows, rows, full, source, undoUntil } = details;
  const doing = (verb: 'finish' | 'undo') => () => call('POST', `/api/feeds/${feed}/${verb}`).then(onDone);
  const finishing = {
    label: 'Finish',
    title: `Finish feed ${feed}?`,
    yes: `Finish feed ${feed}`,
    act: doing('finish'),
    progress: <FeedProgress title="Finishing" feed={feed} />,
  };

  if (state === 'failed') return <Failed feed={feed} />;
  if (state === 'undoing') {
    return (
      <ConfirmButton
        label="Complete the undo"
        title={`Complete the undo of feed ${feed}?`}
        yes="Complete it"
        act={doing('undo')}
        progress={<FeedProgress title="Undo" feed={feed} />}
      >
        {() => <p>What is left of it is taken out.</p>}
      </ConfirmButton>
    );
  }
  if (state === 'held') {
    return (
      <>
        <ConfirmButton {...finishing}>
          {() => (
            <>
              {report ? (
                <Objections reasons={report.guard?.reasons ?? []} questions={report.questions} />
              ) : (
                <p>It drops the products of {source} that it lacks.</p>
              )}
              <Counts counts={details} guard={report?.guard} />
            </>
          )}
        </ConfirmButton>
        <ConfirmButton label="Discard" title={`Discard feed ${feed}?`} yes={`Discard feed ${feed}`} act={doing('undo')}>
          {() => (
            <p>
              {report ? `None of its ${countOf(allRows, 'row')} will go in.` : 'Nothing will be dropped.'} The catalog
              stays as it is.
            </p>
          )}
        </ConfirmButton>
      </>
    );
  }
  return (
    <>
      {state === 'unfinished' && (
        <ConfirmButton {...finishing}>
          {() => (
            <p>
              Up to {formatNumber(allRows - rows)} of its {countOf(allRows, 'row')} are still to go in.
              {full && ` It is a full feed, so it also drops the products of ${source} that it lacks.`}
            </p>
          )}
        </ConfirmButton>
      )}
      {undoUntil !== null && (
        <ConfirmButton
          label="Undo"
          title={`Undo feed ${feed}?`}
          yes={`Undo feed ${feed}`}
          rehearse={(signal) =>
            call<UndoReport>('POST', `/api/feeds/${feed}/undo`, { query: { dryRun: true }, signal })
          }
          act={doing('undo')}
          progress={<FeedProgress title="Undo" feed={feed} />}
        >
          {(effect) => (
            <>
              <p>The catalog will be as if this feed had never come. Later feeds stay.</p>
              {notesOnRestoring(effect.restored, true).map((note) => (
                <p key={note}>{note}</p>
              ))}
              <Effect {...effect} />
            </>
          )}
        </ConfirmButton>
      )}
    </>
  );
}

function Failed({ feed }: { feed: number }): JSX.Element {
  const status = useRequest((signal) => get<CatalogStatus>('/api/status', {}, signal), []);
  return (
    <>
      <a class="button primary" href="/import">
        Import it again
      </a>
      {status.data?.concerns.some((concern) => concern.kind === 'failed' && concern.feed === feed) && (
        <ActionButton act={() => call('POST', `/api/feeds/${feed}/undo`).then(status.reload)}>Dismiss</ActionButton>
      )}
    </>
  );
}
