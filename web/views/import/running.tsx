import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ImportProgress, Refused } from '../../api.ts';
import { ActionButton, Failure } from '../../components/states.tsx';
import { navigate, refine, urlOf } from '../../location.ts';
import { withFieldNames } from '../../option-names.ts';
import { useRequest } from '../../requests.ts';
import { cancel, follow } from './jobs.ts';
import { Progress } from './progress.tsx';

const FORGOTTEN = 'The server no longer follows this import. What it did is under Feeds.';
const CANCELLED = 'The import was cancelled. Nothing has changed, unless Feeds lists it as unfinished.';

/** Follows an import, and then goes to its feed: the server forgets a job, but a feed's URL lasts. */
export function Running({ id, hasFiles }: { id: string; hasFiles: boolean }): JSX.Element {
  const [progress, setProgress] = useState<ImportProgress | null>(null);
  async function failureOf(signal: AbortSignal): Promise<string | undefined> {
    const { report, error } = await follow(id, setProgress, signal);
    if (error) return error.code === 'ABORTED' ? CANCELLED : withFieldNames(error.detail, error);
    if (!signal.aborted)
      navigate(urlOf('/feed', { feed: report?.feed, again: report?.run === 'repeated' }), { replace: true });
    return undefined;
  }
  const { data, error, reload } = useRequest(
    (signal) =>
      failureOf(signal).catch((error: Refused) => (error.code === 'NOT_FOUND' ? FORGOTTEN : Promise.reject(error))),
    [id],
  );
  const failure = data ?? error;
  if (failure === undefined) {
    return (
      <section class="card stack">
        <Progress title="Importing" progress={progress} />
        <div class="row">
          <ActionButton act={() => cancel(id)}>Cancel</ActionButton>
          <span class="quiet">
            The import goes on if you leave this page, and its report will be under <a href="/feeds">Feeds</a>.
          </span>
        </div>
      </section>
    );
  }
  return (
    <>
      <Failure message={failure} onRetry={error ? reload : undefined} />
      <div class="row">
        <button type="button" class="primary" onClick={() => refine({ job: undefined })}>
          {hasFiles ? 'Back to the dry run' : 'Import a file'}
        </button>
        <a class="button" href="/feeds">
          See the feeds
        </a>
      </div>
    </>
  );
}
