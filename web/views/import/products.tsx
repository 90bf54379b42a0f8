/** The finished products of each sheet or file, and the place to change what a column means. */
import type { JSX } from 'preact';
import type { Preview } from '../../api.ts';
import { Failure } from '../../components/states.tsx';
import { Yield } from '../feeds/report.tsx';
import { type Choices, withUse } from './choices.ts';
import { Columns } from './columns.tsx';
import type { Seen, Trial } from './trial.ts';

interface Props {
  trial: Trial;
  seen: Seen;
  choices: Choices;
  onChoices(choices: Choices): void;
  error: string | undefined;
}

export function Products({ trial, seen, choices, onChoices, error }: Props): JSX.Element | null {
  const files = filesIn(trial, seen);
  if (files.length === 0) return null;
  return (
    <section class="card stack" aria-label="Products" aria-busy={trial.isLoading}>
      <h2>Products, as they are read</h2>
      {error !== undefined && <Failure message={error} />}
      {files.map((file) => (
        <Yield key={file.scope} file={file} all={files}>
          {file.samples.length > 0 && (
            <Columns
              file={file}
              uses={choices.uses}
              isNeeded={error !== undefined}
              onUse={(use, rivals) => onChoices(withUse(choices, use, rivals))}
            />
          )}
        </Yield>
      ))}
    </section>
  );
}

/** A table that has never been readable has only the columns that its error names. */
function filesIn({ report, error }: Trial, { preview }: Seen): Preview['files'] {
  const opened = preview?.files ?? [];
  const samples = error?.problem?.columns ?? [];
  const isOpened = opened.some((file) =>
    samples.every(({ column }) => file.samples.some((one) => one.column === column)),
  );
  if (samples.length > 0 && !isOpened)
    return [{ file: error?.problem.file ?? '', format: '', columns: [], samples, scope: '' }];
  return opened.map((file) => ({
    ...file,
    ...report?.files.find((read) => read.file === file.file && read.sheet === file.sheet),
  }));
}
