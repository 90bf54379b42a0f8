/** Drop files, or open one that waits in the inbox. The URL names that `file`, a `source`, and the `job` once it has begun. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { call, type InboxFile } from '../../api.ts';
import { ConfirmButton } from '../../components/confirm.tsx';
import { DropZone } from '../../components/drop-zone.tsx';
import { Empty, Failure, Loaded } from '../../components/states.tsx';
import { formatTime } from '../../format.ts';
import { navigate } from '../../location.ts';
import { useRequest } from '../../requests.ts';
import { Bar } from '../feeds/progress.tsx';
import { useWaitingFiles, WaitingFiles } from '../feeds/waiting.tsx';
import type { ViewProps } from '../view.ts';
import { type Choices, NO_CHOICES } from './choices.ts';
import { Files } from './files.tsx';
import { Intake } from './intake.tsx';
import { upload } from './jobs.ts';
import { Running } from './running.tsx';
import './import.css';

export function Import({ parameters: { file, job, source } }: ViewProps): JSX.Element {
  return (
    <div class="stack importing">
      <h1>Import{source && ` from ${source}`}</h1>
      {file ? <FromInbox file={file} /> : <Dropped job={job} source={source} />}
    </div>
  );
}

/** The upload and the choices are kept here, so that a failed or cancelled import can go back to them. */
function Dropped({ job, source }: Record<'job' | 'source', string | undefined>): JSX.Element {
  const [files, setFiles] = useState<File[]>([]);
  const [choices, setChoices] = useState<Choices>({ ...NO_CHOICES, source });
  const [sent, setSent] = useState(0);
  const sending = useRequest(async (signal) => {
    setSent(0);
    return files.length > 0 && upload(files, setSent, signal);
  }, []);
  function choose(chosen: File[]): void {
    const isSameFeed = chosen.some(({ name }) => files.some((file) => file.name === name));
    if (!isSameFeed) setChoices({ ...NO_CHOICES, source });
    setFiles(chosen);
    sending.reload();
  }

  if (job) return <Running key={job} id={job} hasFiles={files.length > 0} />;
  if (files.length === 0) {
    return (
      <>
        <WaitingFiles />
        <DropZone look="drop" onFiles={choose}>
          <strong>Drop a supplier's file here, or choose one</strong>
          <span class="quiet">
            CSV, Excel, JSON or BMEcat. Several files are one feed. You see its products before anything changes.
          </span>
        </DropZone>
      </>
    );
  }
  return (
    <>
      <Files files={files} onFiles={choose} />
      {sending.error !== undefined && <Failure message={sending.error} onRetry={sending.reload} />}
      {sending.isLoading && (
        <section class="card stack">
          <Bar title="Sending" fraction={sent} />
          <div class="row">
            <button type="button" onClick={() => choose([])}>
              Cancel
            </button>
          </div>
        </section>
      )}
      {!sending.isLoading && sending.data && (
        <Intake
          subject={{ upload: sending.data, names: files.map(({ name }) => name), sendAgain: sending.reload }}
          choices={choices}
          onChoices={setChoices}
        />
      )}
    </>
  );
}

function FromInbox({ file }: { file: string }): JSX.Element {
  return (
    <Loaded request={useWaitingFiles()}>
      {(files) => {
        const waiting = files.find((one) => one.file === file);
        if (waiting) return <Waiting key={file} waiting={waiting} />;
        return (
          <Empty title="This file no longer waits">
            <a href="/feeds">See the feeds</a>
          </Empty>
        );
      }}
    </Loaded>
  );
}

function Waiting({ waiting }: { waiting: InboxFile }): JSX.Element {
  const { file, name, source, asOf, questions, guard, message } = waiting;
  const [choices, setChoices] = useState<Choices>({ ...NO_CHOICES, source: source ?? undefined });
  const discard = (): Promise<void> =>
    call('POST', '/api/inbox/discard', { query: { file } }).then(() => navigate('/import', { replace: true }));
  return (
    <>
      <section class="card stack" aria-label="Files">
        <div class="row spread">
          <p>
            <strong>{name}</strong> waits in the inbox{asOf && `, dated ${formatTime(asOf)}`}.
          </p>
          <ConfirmButton label="Discard" title={`Discard ${name}?`} yes="Discard the file" act={discard}>
            {() => <p>It is set aside in the inbox's folder, and the catalog stays as it is.</p>}
          </ConfirmButton>
        </div>
        {/* Nothing else on the screen would tell, for instance, that the file may be cut. */}
        {questions.length === 0 && !guard && !waiting.option && <p class="notice warn">{message}</p>}
      </section>
      <Intake subject={{ waiting, names: [name] }} choices={choices} onChoices={setChoices} />
    </>
  );
}
