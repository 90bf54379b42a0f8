/** The one screen for a feed that is not yet in. Each choice starts a dry run, and nothing is imported without one of the same choices. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { call, get, type ImportReport, type InboxAnswer, type ReadingOptions, type Source } from '../../api.ts';
import { Failure, Loaded } from '../../components/states.tsx';
import { isAboutSources } from '../../format.ts';
import { navigate, refine, urlOf } from '../../location.ts';
import { useRequest } from '../../requests.ts';
import { ChangeTable } from '../feeds/changes.tsx';
import { Counts, Hold, Notes, Remarks } from '../feeds/report.tsx';
import { ActionBar } from './action-bar.tsx';
import { type Choices, needsSaving, queryOf, withAnswer, withProposals, withSheets } from './choices.ts';
import { start } from './jobs.ts';
import { OPTIONS_WITH_FIELDS, Options } from './options.tsx';
import { OwnWords } from './own-words.tsx';
import { Products } from './products.tsx';
import { Questions } from './questions.tsx';
import { Sender, senderOf } from './sender.tsx';
import { Sheets, withoutTickedChoices } from './sheets.tsx';
import type { Subject } from './subject.ts';
import { type Seen, useTrial } from './trial.ts';

interface Props {
  subject: Subject;
  choices: Choices;
  onChoices(choices: Choices): void;
}

export function Intake(props: Props): JSX.Element {
  const request = useRequest((signal) => get<{ sources: Source[] }>('/api/sources', {}, signal), []);
  return <Loaded request={request}>{({ sources }) => <Steps {...props} sources={sources} />}</Loaded>;
}

function Steps({ subject, sources, choices, onChoices }: Props & { sources: Source[] }): JSX.Element {
  const { upload, waiting } = subject;
  const [seen, setSeen] = useState<Seen>({ sheets: [], columns: [] });
  const sender = senderOf(subject, sources, choices, seen);
  const query = {
    ...queryOf(choices),
    ...(waiting ? { file: waiting.file } : { upload, source: sender.isFixed ? undefined : choices.source }),
    full: `${sender.name !== '' && sender.kind === 'full'}`,
  };
  const trial = useTrial(query, setSeen);
  const { report, isLoading } = trial;
  const questions = trial.questions
    .filter((question) => sender.name !== '' || !isAboutSources(question))
    .map((question) => withoutTickedChoices(question, seen.sheets));
  // An error with questions says no more than they do.
  const error = questions.length > 0 ? undefined : trial.error;
  const errorAt = (option: string): string | undefined => (error?.option === option ? error.message : undefined);
  const places = [
    ...OPTIONS_WITH_FIELDS,
    'value',
    seen.columns.length > 0 && 'map',
    seen.sheets.length > 1 && 'sheet',
    !sender.isFixed && 'source',
  ];
  const isPassing = (error?.problem?.status ?? 500) >= 500 || error?.code === 'BUSY';
  const retry = error?.option === 'upload' ? subject.sendAgain : isPassing ? trial.reload : undefined;
  const onReading = (reading: ReadingOptions): void => onChoices({ ...choices, reading });
  const hasSheet = choices.reading.sheet !== '';

  async function importIt(force: boolean): Promise<void> {
    const save = !seen.preview?.isRejects && needsSaving(choices, Boolean(sender.source?.savedOptions.length));
    const asked = { ...query, force, save, sends: sender.isAsked && sender.kind };
    // The view may have been left by the time that the server answers.
    const url = location.href;
    if (!waiting) {
      const { id } = await start(asked);
      if (location.href === url) refine({ job: id });
      return;
    }
    const { report: done } = await call<InboxAnswer>('POST', '/api/inbox/answer', { query: asked });
    if (done.held) trial.reload();
    else if (location.href === url) navigate(urlOf('/feed', { feed: done.feed }), { replace: true });
  }

  return (
    <>
      {error && !places.includes(error.option ?? '') && <Failure message={error.message} onRetry={retry} />}
      <Sender {...{ subject, sender, sources, seen, choices, onChoices }} error={errorAt('source')} />
      {seen.sheets.length > 1 && (
        <Sheets
          {...{ seen, questions }}
          chosen={choices.reading.sheet}
          error={errorAt('sheet')}
          onSheets={(sheets) => onChoices(withSheets(choices, sheets))}
        />
      )}
      {hasSheet && (
        <>
          <Questions
            open={questions}
            answers={choices.answers}
            hasProposals={Boolean(report)}
            onAnswer={(answer) => onChoices(withAnswer(choices, answer))}
          />
          <OwnWords
            rejections={report?.rejections ?? []}
            reading={choices.reading}
            onReading={onReading}
            error={errorAt('value')}
          />
          <Products {...{ trial, seen, choices, onChoices }} error={errorAt('map')} />
          {report && <Report report={report} isNamed={sender.name !== ''} isStale={isLoading} />}
        </>
      )}
      <Options {...{ trial, seen, choices, onChoices, errorAt }} />
      <ActionBar
        trial={{ ...trial, error, questions }}
        source={sender.name}
        lack={
          (sender.name === '' && { text: 'Name the source.', place: '.sender input' }) ||
          (sender.isAsked &&
            !sender.kind && {
              text: `Say whether this is all that ${sender.name} lists.`,
              place: '.sender fieldset input',
            }) ||
          (!hasSheet && { text: 'Tick a sheet.', place: '.sheets input' })
        }
        onProposals={() => onChoices(withProposals(choices, questions))}
        onImport={importIt}
      />
    </>
  );
}

/** What would change depends on whose feed it is, so until that is said only the rows' own faults show. */
function Report({
  report,
  isNamed,
  isStale,
}: {
  report: ImportReport;
  isNamed: boolean;
  isStale: boolean;
}): JSX.Element | null {
  if (!isNamed && report.rejected === 0) return null;
  return (
    <section class="card stack" aria-label="Report" aria-busy={isStale}>
      <h2>What importing would do</h2>
      {isNamed && (
        <>
          {report.guard && <Hold report={{ ...report, questions: [] }} title="This looks harmful." />}
          {report.run !== 'undone' && <Counts counts={report} guard={report.guard} />}
          <Notes report={report} isRepeated={report.run === 'repeated'} />
        </>
      )}
      <Remarks report={report} />
      {isNamed && report.changes.length > 0 && (
        <details open={report.updated > 0}>
          <summary>Some of the changes</summary>
          <ChangeTable parts={report.changes} />
        </details>
      )}
    </section>
  );
}
