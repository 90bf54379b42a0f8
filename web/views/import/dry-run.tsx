import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ImportReport, ReadingOptions } from '../../api.ts';
import { Confirm } from '../../components/confirm.tsx';
import { countOf, formatTime, isAboutSources, notesOnReplacing, notesOnSource } from '../../format.ts';
import { refine } from '../../location.ts';
import { useAction } from '../../requests.ts';
import { ChangeTable } from '../feeds/changes.tsx';
import { ReadingList } from '../feeds/reading-list.tsx';
import { Counts, Hold, Notes, Remarks } from '../feeds/report.tsx';
import {
  answersOnSources,
  type Choices,
  type Picks,
  queryOf,
  readingOf,
  saysAnything,
  withAnswers,
} from './choices.ts';
import { Columns } from './columns.tsx';
import { Files } from './files.tsx';
import { upload } from './jobs.ts';
import { OPTIONS_WITH_FIELDS, Options } from './options.tsx';
import { OwnWords } from './own-words.tsx';
import { Progress } from './progress.tsx';
import { Questions } from './questions.tsx';
import { type Trial, useTrial } from './trial.ts';

interface Props {
  files: File[];
  onFiles(files: File[]): void;
  choices: Choices;
  onChoices(choices: Choices): void;
}

/** Runs again after every change, and nothing is imported without a dry run of the same choices. */
export function DryRun({ files, onFiles, choices, onChoices }: Props): JSX.Element {
  const trial = useTrial(files, choices);
  const { report, preview, error, isLoading, questions = [] } = trial;
  const [picks, setPicks] = useState<Picks>(new Map());
  const answer = (): void => onChoices(withAnswers(choices, questions, picks));

  // Saved options show in the fields. The first change makes them the person's own, so that any can be taken away.
  // While a question is open they hold its proposal too, which must not become an answer unseen.
  const showsSaved = !choices.ignoreSaved && trial.source === choices.source && questions.length === 0;
  const saved = preview?.usesSaved && showsSaved ? preview.options : undefined;
  const reading = readingOf(choices, saved);
  const onReading = (changed: ReadingOptions): void =>
    onChoices({
      ...choices,
      reading: changed,
      answers: answersOnSources(choices),
      ignoreSaved: choices.ignoreSaved || saved !== undefined,
    });

  const starting = useAction(async () => {
    const isWorthSaving = report?.source !== 'default' && (choices.ignoreSaved || saysAnything(choices.reading));
    const save = choices.remembers && isWorthSaving && !preview?.isRejects;
    const { id } = await upload(files, { ...queryOf(choices), save, force: report?.run === 'undone' });
    // An upload takes time, and its view may have been left.
    if (location.pathname !== '/import') return;
    refine({ job: id });
    scrollTo(0, 0);
  });

  // The click that leaves a field also starts a dry run, and has to wait for it.
  const [step, setStep] = useState<'choosing' | 'waiting' | 'asking'>('choosing');
  // That click answers only the questions that were on the screen.
  const seen = useRef<string[]>([]);
  useEffect(() => {
    if (step !== 'waiting' || isLoading) return;
    if (questions.length > 0) {
      const answered = seen.current.splice(0);
      if (questions.every(({ text }) => answered.includes(text))) return answer();
      setStep('choosing');
      return document.querySelector('.questions')?.scrollIntoView({ block: 'center' });
    }
    const asks = report && doubtsAbout(report).length > 0;
    setStep(asks ? 'asking' : 'choosing');
    if (!report) showError();
    else if (!asks) void starting.run();
  }, [step, isLoading, choices]);
  useEffect(showError, [starting.error]);

  const places = [...OPTIONS_WITH_FIELDS, 'value', ...(trial.columns.length > 0 ? ['map'] : [])];
  // An error with questions says no more than they do.
  const shownError = questions.length > 0 ? undefined : error;
  const errorAt = (option: string): string | undefined =>
    shownError?.option === option ? shownError.message : undefined;
  const fileError = places.includes(error?.option ?? '') ? undefined : shownError;
  return (
    <div class="stack importing">
      <Files
        files={files}
        onFiles={onFiles}
        error={starting.error ?? fileError?.message}
        onRetry={fileError?.canRetry ? trial.reload : undefined}
      />
      {questions.length > 0 && (
        <Questions {...{ questions, picks }} isStale={isLoading} onPicks={setPicks} onAnswer={answer} />
      )}
      {saysAnything(choices.answers) && (
        <section class="card stack" aria-label="Answers">
          <div class="row spread">
            <h2>Your answers</h2>
            <button type="button" class="as-link" onClick={() => onChoices({ ...choices, answers: {} })}>
              Ask again
            </button>
          </div>
          <ReadingList options={choices.answers} />
        </section>
      )}
      <div class="choices">
        <Options {...{ trial, choices, onChoices, reading, onReading, errorAt }} />
        {trial.columns.length > 0 && <Columns {...{ trial, reading, onReading }} error={errorAt('map')} />}
      </div>
      <OwnWords rejections={report?.rejections ?? []} {...{ reading, onReading }} error={errorAt('value')} />
      {report && <Report report={report} isStale={isLoading} />}
      <div class="action-bar">
        <div role="status">{starting.isRunning ? 'Sending…' : <Summary {...trial} />}</div>
        <button
          type="button"
          class="primary"
          disabled={step === 'waiting' || starting.isRunning}
          onClick={() => {
            seen.current = questions.map(({ text }) => text);
            setStep('waiting');
          }}
        >
          {questions.length > 0 ? 'Answer and import' : 'Import'}
        </button>
      </div>
      {step === 'asking' && report && (
        <Confirm
          title={`Import ${countOf(report.rows - report.rejected, 'row')} from ${report.source}?`}
          yes="Import"
          act={starting.run}
          onClose={() => setStep('choosing')}
        >
          {() => doubtsAbout(report).map((doubt) => <p key={doubt}>{doubt}</p>)}
        </Confirm>
      )}
    </div>
  );
}

function showError(): void {
  document.querySelector('main [role=alert]')?.scrollIntoView({ block: 'center' });
}

/** What a person must have seen before it happens. A held feed changes nothing, and asks when it is finished. */
function doubtsAbout(report: ImportReport): string[] {
  const { held, delisted, source } = report;
  if (held) return [];
  if (report.run === 'undone') {
    return [`This file is feed ${report.feed}, which was undone. Importing brings it back, even if it would be held.`];
  }
  return [
    ...(delisted > 0 ? [`It drops ${countOf(delisted, 'product')} that ${source} no longer lists.`] : []),
    ...notesOnReplacing(report),
    ...notesOnSource({ ...report, savedOptions: null }),
  ];
}

function Summary({ report, progress, isLoading, questions }: Trial): JSX.Element {
  if (isLoading) return <Progress title="Dry run" progress={progress} />;
  if (questions?.length) return <strong>{countOf(questions.length, 'question')} to answer</strong>;
  if (!report)
    return (
      <span>
        <span class="fault">Not ready.</span>{' '}
        <button type="button" class="as-link" onClick={showError}>
          Show why
        </button>
      </span>
    );
  const { rows, rejected, source, held } = report;
  return (
    <span>
      <strong>{countOf(rows - rejected, 'row')}</strong> from {source}
      {held && ', to be held'}
      {rejected > 0 && <span class="fault">; {countOf(rejected, 'row')} rejected</span>}
    </span>
  );
}

function Report({ report, isStale }: { report: ImportReport; isStale: boolean }): JSX.Element {
  return (
    <section class="card stack" aria-label="Report" aria-busy={isStale}>
      <div>
        <h2>Dry run: nothing has changed yet</h2>
        <p class="quiet">
          {report.full ? 'Full feed' : 'Delta'} of {countOf(report.rows, 'row')} from source {report.source}, as of{' '}
          {formatTime(report.asOf)}
        </p>
      </div>
      {!report.questions.every(isAboutSources) && (
        <p class="notice warn">This is with the first choice of each question on how to read the file.</p>
      )}
      {report.guard && (
        <Hold report={{ ...report, questions: [] }} title="The feed would be held, until you finish it under Feeds." />
      )}
      {report.run === 'undone' ? (
        <p class="notice warn">{doubtsAbout(report)}</p>
      ) : (
        <Counts counts={report} guard={report.guard} />
      )}
      <Notes report={report} isRepeated={report.run === 'repeated'} />
      <Remarks report={report} mayWrite />
      {report.changes.length > 0 && (
        <>
          <h3>Some of the changes</h3>
          <ChangeTable parts={report.changes} />
        </>
      )}
    </section>
  );
}
