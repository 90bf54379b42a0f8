/** The button that imports, and beside it what that would do, or what keeps it from doing so. */
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ImportReport } from '../../api.ts';
import { Confirm } from '../../components/confirm.tsx';
import { Objections } from '../../components/objections.tsx';
import { countOf, notesOnReplacing, notesOnSource } from '../../format.ts';
import { useAction } from '../../requests.ts';
import { Bar, Progress } from '../feeds/progress.tsx';
import type { Trial } from './trial.ts';

/** What a person has yet to say, and a selector for the control. */
interface Lack {
  text: string;
  place: string;
}

interface Props {
  trial: Trial;
  source: string;
  lack: Lack | false;
  onProposals(): void;
  onImport(force: boolean): Promise<void>;
}

/** What was on the screen at the click. The person has agreed to that, and to no more. */
interface Agreed {
  questions: string[];
  delisted: number | undefined;
}

export function ActionBar({ trial, source, lack, onProposals, onImport }: Props): JSX.Element {
  const { report, questions, isLoading } = trial;
  const [agreed, setAgreed] = useState<Agreed>();
  const [doubts, setDoubts] = useState<string[]>();
  // A new dry run meets the same failure, such as an upload that has expired, and shows it with its way out.
  const starting = useAction(() =>
    onImport(false).catch((error: unknown) => {
      trial.reload();
      throw error;
    }),
  );
  // A click may have to wait for a dry run: one that leaving a field has started, or that of the selected answers.
  useEffect(() => {
    if (!agreed || (isLoading && !lack)) return;
    setAgreed(undefined);
    if (lack) return show(lack.place);
    if (questions.length > 0) {
      const isSelected = questions.every(
        ({ text, choices }) => agreed.questions.includes(text) && (report || choices.length === 1),
      );
      if (!isSelected) return show('.questions fieldset:last-of-type input');
      setAgreed({ ...agreed, questions: [] });
      return onProposals();
    }
    if (!report) return show('main [role=alert]');
    const found = doubtsAbout(report, agreed);
    if (found.length > 0 || report.guard) setDoubts(found);
    else void starting.run();
  }, [agreed, isLoading]);

  return (
    <>
      <div class="action-bar">
        <div role="status">
          {starting.isRunning ? (
            <Bar title="Importing" />
          ) : (
            <Summary {...{ trial, source, lack }} failure={starting.error} />
          )}
        </div>
        <button
          type="button"
          class="primary"
          disabled={agreed !== undefined || starting.isRunning}
          onClick={() =>
            setAgreed({
              questions: questions.map(({ text }) => text),
              delisted: isLoading ? undefined : report?.delisted,
            })
          }
        >
          Import
        </button>
      </div>
      {doubts && report && (
        <Confirm
          title={`Import ${countOf(report.rows - report.rejected, 'row')} from ${report.source}?`}
          yes={report.guard ? 'Import it anyway' : 'Import'}
          act={() => onImport(report.guard !== null || report.run === 'undone')}
          onClose={() => setDoubts(undefined)}
        >
          {() => (
            <>
              {report.guard && <Objections reasons={report.guard.reasons} />}
              {doubts.map((doubt) => (
                <p key={doubt}>{doubt}</p>
              ))}
            </>
          )}
        </Confirm>
      )}
    </>
  );
}

function show(selector: string): void {
  const element = document.querySelector<HTMLElement>(selector);
  element?.scrollIntoView({ block: 'center' });
  element?.focus();
}

/** What a person must have seen before it happens. */
function doubtsAbout(report: ImportReport, agreed: Agreed): string[] {
  const { delisted, source, feed, run, guard } = report;
  if (run === 'undone')
    return [`This file is feed ${feed}, which was undone. Importing brings it back, even if it would be held.`];
  const hasUnseenDrops = !guard && delisted > (agreed.delisted ?? 0);
  return [
    ...(hasUnseenDrops ? [`It drops ${countOf(delisted, 'product')} that ${source} no longer lists.`] : []),
    ...notesOnReplacing(report),
    ...notesOnSource({ ...report, savedOptions: null }),
  ];
}

function Summary({
  trial,
  source,
  lack,
  failure,
}: Pick<Props, 'trial' | 'source' | 'lack'> & { failure: string | undefined }): JSX.Element {
  const { report, error, progress, isLoading, questions } = trial;
  if (isLoading) return <Progress title={lack ? `${lack.text} Trying it` : 'Trying it'} progress={progress} />;
  if (error || failure) return <p class="fault">{error?.message ?? failure}</p>;
  if (lack) return <strong>{lack.text}</strong>;
  if (!report) return <strong>Answer {countOf(questions.length, 'question')}.</strong>;
  const { rows, rejected, delisted, guard } = report;
  return (
    <p>
      <strong>{countOf(rows - rejected, 'row')}</strong> from {source}
      {questions.length > 0 && ', with the selected answers'}
      {guard ? (
        <span class="fault">; it looks harmful</span>
      ) : (
        delisted > 0 && <span class="caution">; drops {countOf(delisted, 'product')}</span>
      )}
      {rejected > 0 && <span class="fault">; {countOf(rejected, 'row')} rejected</span>}
    </p>
  );
}
