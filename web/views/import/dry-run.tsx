import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FileReading, ImportProgress } from '../../api.ts';
import { ActionButton, Failure } from '../../components/states.tsx';
import { countOf } from '../../format.ts';
import { navigate, urlOf } from '../../location.ts';
import { withFieldNames } from '../../option-names.ts';
import { useRequest } from '../../requests.ts';
import { corrected, NO_CHOICES, queryOf } from './choices.ts';
import { Columns } from './columns.tsx';
import { cancel, follow, upload } from './jobs.ts';
import { Options } from './options.tsx';
import { Progress } from './progress.tsx';
import { Report } from './report.tsx';

/** Runs again after every change, so that what is imported is always what was shown. */
export function DryRun({ file }: { file: File }): JSX.Element {
  const [choices, setChoices] = useState(NO_CHOICES);
  const [reading, setReading] = useState<FileReading>();
  const [progress, setProgress] = useState<ImportProgress | null>(null);
  const query = queryOf(choices);
  const {
    data: report,
    error,
    isLoading,
  } = useRequest(
    async (signal) => {
      setProgress(null);
      const { id } = await upload(file, { ...query, dryRun: true }, signal);
      signal.addEventListener('abort', () => cancel(id).catch(() => {}));
      const { report, error } = await follow(id, setProgress, signal);
      if (error) throw new Error(withFieldNames(error.detail, error));
      setReading(report?.files[0]);
      return report;
    },
    [query],
  );

  async function start(): Promise<void> {
    const { id } = await upload(file, query);
    // An upload takes time, and its view may have been left.
    if (location.pathname !== '/import') return;
    navigate(urlOf('/import', { job: id }));
    scrollTo(0, 0);
  }

  return (
    <>
      <div class="pair">
        {(reading ?? error) && (
          <Columns
            reading={reading}
            choices={choices}
            onUse={(column, use) => setChoices(corrected(choices, column, use))}
          />
        )}
        <Options
          options={choices.options}
          onOption={(name, value) => setChoices((held) => ({ ...held, options: { ...held.options, [name]: value } }))}
        />
      </div>
      {isLoading && (
        <section class="card">
          <Progress title="Dry run" progress={progress} />
        </section>
      )}
      {error && <Failure message={error} />}
      {!isLoading && report && (
        <Report report={report}>
          <ActionButton look="primary" act={start}>
            Import {countOf(report.rows - report.rejected, 'row')}
          </ActionButton>
        </Report>
      )}
    </>
  );
}
