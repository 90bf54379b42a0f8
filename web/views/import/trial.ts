/** The dry run of what is on screen. The last one stays while the next runs, so that nothing jumps under the pointer. */
import { useState } from 'preact/hooks';
import {
  type ColumnSample,
  call,
  type ImportJob,
  type ImportProgress,
  type ImportReport,
  type InboxAnswer,
  type Preview,
  type Question,
  Refused,
  type SheetSample,
} from '../../api.ts';
import type { Query } from '../../location.ts';
import { useRequest } from '../../requests.ts';
import { cancel, follow, start } from './jobs.ts';

/** What dry runs have shown of the files. It stays when a choice makes them unreadable, so that it can be taken back. */
export interface Seen {
  preview?: Preview | undefined;
  sheets: SheetSample[];
  columns: ColumnSample[];
}

export interface Trial {
  report?: ImportReport | null | undefined;
  error?: Refused | undefined;
  /** Those of the report, or of the error. */
  questions: Question[];
  progress: ImportProgress | null;
  isLoading: boolean;
  reload(): void;
}

/** `query` names an `upload`, or a `file` of the inbox. */
export function useTrial(query: Query, onSeen: (update: (earlier: Seen) => Seen) => void): Trial {
  const [progress, setProgress] = useState<ImportProgress | null>(null);
  async function run(signal: AbortSignal): Promise<Pick<Trial, 'report' | 'error'>> {
    function see(preview: Preview | null, found: Partial<Seen> = preview ?? {}): void {
      if (signal.aborted) return;
      onSeen((earlier) => ({
        preview: preview ?? earlier.preview,
        sheets: found.sheets ?? earlier.sheets,
        columns: found.columns ?? earlier.columns,
      }));
    }
    setProgress(null);
    try {
      const asked = { ...query, dryRun: true };
      const { report, preview } = await (query.file
        ? call<InboxAnswer>('POST', '/api/inbox/answer', { query: asked, signal })
        : runJob(asked, signal, (job) => {
            setProgress(job.progress);
            see(job.preview);
          }));
      see(preview);
      return { report };
    } catch (error) {
      if (error instanceof Refused) see(null, error.problem);
      return { error: error as Refused };
    }
  }
  const { data: { report, error } = {}, isLoading, reload } = useRequest(run, [query]);
  return {
    report,
    error,
    questions: report?.questions ?? error?.problem?.questions ?? [],
    progress,
    isLoading,
    reload,
  };
}

async function runJob(query: Query, signal: AbortSignal, onUpdate: (job: ImportJob) => void): Promise<ImportJob> {
  const { id } = await start(query);
  const job = await follow(id, onUpdate, signal).catch((error: unknown) => {
    cancel(id).catch(() => {});
    throw error;
  });
  if (!job.error) return job;
  onUpdate(job);
  throw new Refused(job.error, job.error.status);
}
