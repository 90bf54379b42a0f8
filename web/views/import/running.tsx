import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ImportProgress, Refused } from '../../api.ts';
import { ActionButton, Failure } from '../../components/states.tsx';
import { navigate, refine, urlOf } from '../../location.ts';
import { withFieldNames } from '../../option-names.ts';
import { useRequest } from '../../requests.ts';
import { Progress } from '../feeds/progress.tsx';
import { cancel, follow } from './jobs.ts';

const FORGOTTEN = 'The server no longer follows this import. What it did is under Feeds.';
const CANCELLED = 'The import was cancelled. None of its rows has gone in.';

/** Follows an import, and then goes to its feed: the server forgets a job, but a feed's URL lasts. */
export function Running({ id, hasFiles }: { id: string; hasFiles: boolean }): JSX.Element {
  const [progress, setProgress] = useState<ImportProgress | null>(null);
  async function failureOf(signal: AbortSignal): Promise<string | undefined> {
    const { feed, report, error } = await follow(id, (job) => setProgress(job.progress), signal);
    const cancelled = error?.code === 'ABORTED';
    // The feed of a cancelled import tells how much of it is in, and is finished or undone there.
    if (error && !(cancelled && feed)) return cancelled ? CANCELLED : withFieldNames(error.detail, error);
    if (!signal.aborted)
      navigate(urlOf('/feed', { feed, cancelled, again: report?.run === 'repeated' }), { replace: true });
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
          {hasFiles ? 'Back to the file' : 'Import a file'}
        </button>
        <a class="button" href="/feeds">
          See the feeds
        </a>
      </div>
    </>
  );
}
