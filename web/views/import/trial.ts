/** The dry run of what is on screen. The last one stays while the next runs, so that nothing jumps under the pointer. */
import { useRef, useState } from 'preact/hooks';
import type { ColumnSample, ImportProgress, ImportReport, Preview, Question, Refused } from '../../api.ts';
import { withFieldNames } from '../../option-names.ts';
import { useRequest } from '../../requests.ts';
import { type Choices, queryOf } from './choices.ts';
import { cancel, follow, upload } from './jobs.ts';

export interface Trial {
  /** The source that was given for it. */
  source?: string | undefined;
  report?: ImportReport | null;
  preview?: Preview | null;
  error?: { message: string; option: string | undefined; canRetry?: boolean } | null;
  /** The last that were known. They stay when a choice makes the files unreadable, so that it can be taken back. */
  columns: ColumnSample[];
  /** Those of the report, or of the error. */
  questions?: Question[] | undefined;
  progress: ImportProgress | null;
  isLoading: boolean;
  reload(): void;
}

export function useTrial(files: File[], choices: Choices): Trial {
  const [progress, setProgress] = useState<ImportProgress | null>(null);
  const columns = useRef<ColumnSample[]>([]);
  const query = queryOf(choices);
  async function run(signal: AbortSignal): Promise<Partial<Trial>> {
    setProgress(null);
    const { id } = await upload(files, { ...query, dryRun: true }, signal);
    const giveUp = (): void => void cancel(id).catch(() => {});
    signal.addEventListener('abort', giveUp);
    const { report, preview, error } = await follow(id, setProgress, signal);
    signal.removeEventListener('abort', giveUp);
    columns.current = preview?.columns ?? error?.columns ?? columns.current;
    return {
      source: choices.source,
      report,
      preview,
      questions: report?.questions ?? error?.questions,
      error: error && {
        message: withFieldNames(error.detail, error),
        option: error.option,
        canRetry: error.status >= 500,
      },
    };
  }
  const { data, isLoading, reload } = useRequest<Partial<Trial>>(
    (signal) => run(signal).catch(({ message, option }: Refused) => ({ error: { message, option, canRetry: true } })),
    [query],
  );
  return { ...data, columns: columns.current, progress, isLoading, reload };
}
