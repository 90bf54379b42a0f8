/** Choose a file, see a dry run of it, and then import it. The URL names the import once it has begun. */

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ImportProgress, ProblemDocument } from '../../api.ts';
import { ActionButton, Empty, Failure } from '../../components/states.tsx';
import { withFieldNames } from '../../option-names.ts';
import { useRequest } from '../../requests.ts';
import type { ViewProps } from '../view.ts';
import { DropZone } from './drop-zone.tsx';
import { DryRun } from './dry-run.tsx';
import { cancel, follow } from './jobs.ts';
import { Progress } from './progress.tsx';
import { Report } from './report.tsx';

export function Import({ parameters: { job }, mayWrite }: ViewProps): JSX.Element {
  if (!mayWrite)
    return (
      <Empty title="Your token may only read">
        <p>Importing needs the server's other token.</p>
      </Empty>
    );
  return (
    <div class="stack">
      <h1>Import</h1>
      {job ? <Running key={job} id={job} /> : <Preparation />}
    </div>
  );
}

function Preparation(): JSX.Element {
  const [chosen, setChosen] = useState<{ file: File; count: number }>();
  return (
    <>
      <DropZone file={chosen?.file} onFile={(file) => setChosen({ file, count: (chosen?.count ?? 0) + 1 })} />
      {chosen && <DryRun key={chosen.count} file={chosen.file} />}
    </>
  );
}

function Running({ id }: { id: string }): JSX.Element {
  const [progress, setProgress] = useState<ImportProgress | null>(null);
  const { data, error, isLoading, reload } = useRequest((signal) => follow(id, setProgress, signal), [id]);
  if (isLoading) {
    return (
      <section class="card stack">
        <Progress title="Importing" progress={progress} />
        <div class="row">
          <ActionButton act={() => cancel(id)}>Cancel</ActionButton>
          <span class="quiet">It goes on if you leave this page.</span>
        </div>
      </section>
    );
  }
  return (
    <>
      {data?.report ? (
        <Report report={data.report} />
      ) : (
        <Failure message={data?.error ? endOf(data.error) : (error ?? '')} onRetry={error ? reload : undefined} />
      )}
      <div class="row">
        <a class="button primary" href="/">
          Look up a part
        </a>
        <a class="button" href="/import">
          Import another file
        </a>
      </div>
    </>
  );
}

function endOf({ code, detail, option }: ProblemDocument): string {
  return code === 'ABORTED'
    ? 'The import was cancelled. Nothing has changed, unless Feeds lists it as unfinished: then import the file again.'
    : withFieldNames(detail, { option });
}
