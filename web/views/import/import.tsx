/** Choose files, see a dry run of them, and then import them. The URL names the import once it has begun. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Empty } from '../../components/states.tsx';
import type { ViewProps } from '../view.ts';
import { NO_CHOICES } from './choices.ts';
import { DryRun } from './dry-run.tsx';
import { Files } from './files.tsx';
import { Running } from './running.tsx';

export function Import({ parameters: { job }, mayWrite }: ViewProps): JSX.Element {
  // They are kept here, so that a failed or cancelled import can go back to them.
  const [{ files, attempt }, setChosen] = useState({ files: [] as File[], attempt: 0 });
  const [choices, setChoices] = useState(NO_CHOICES);
  function choose(chosen: File[]): void {
    const isSameFeed = chosen.some(({ name }) => files.some((file) => file.name === name));
    if (!isSameFeed) setChoices(NO_CHOICES);
    setChosen({ files: chosen, attempt: attempt + 1 });
  }

  if (!mayWrite)
    return (
      <Empty title="Your token may only read">
        <p>Importing needs the server's other token.</p>
      </Empty>
    );
  return (
    <div class="stack">
      <h1>Import</h1>
      {job && <Running key={job} id={job} hasFiles={files.length > 0} />}
      {!job && files.length === 0 && <Files files={files} onFiles={choose} />}
      {!job && files.length > 0 && (
        <DryRun key={attempt} files={files} onFiles={choose} choices={choices} onChoices={setChoices} />
      )}
    </div>
  );
}
