/**
 * Imports that outlast their request. A job is *waiting* for a process, *running*, and then *done* or *failed*.
 * Jobs live in this process alone: a restart forgets them, and the feed history keeps what they did.
 */

import { randomUUID } from 'node:crypto';
import { Spool } from '../feeds/input/spool.ts';
import { type ImportOptions, PartlineError } from '../index.ts';
import { Background } from './background/background.ts';
import type { TaskInput } from './background/tasks.ts';
import type { Loan } from './kept-uploads.ts';
import { HTTP_LIMITS } from './limits.ts';
import { type Log, problemOf, Refusal } from './problem.ts';
import type { ImportJob } from './responses.ts';
import type { Upload } from './uploads.ts';
import { reportWithoutFolders } from './without-folders.ts';

interface TrackedJob {
  job: ImportJob;
  isDryRun: boolean;
  /** Open it without awaiting anything first: once the job is forgotten, this path may lead to another file. */
  rejectsPath: string;
  /** Resolves when the job ends, even if it fails. */
  ended: Promise<void>;
  cancel(): void;
}

const AT_ONCE = 2;

export function urlOfJob({ id }: ImportJob): string {
  return `/api/imports/${id}`;
}

export class ImportJobs {
  /**
   * Each job's temporary files, by its id. They are listed before the upload ends, so that stopping removes them too.
   */
  readonly #files = new Map<string, { upload: Spool; loan?: Loan; rejects: Spool }>();
  readonly #jobs = new Map<string, TrackedJob>();
  readonly #background: Background;
  readonly #log: Log;
  #open = 0;

  constructor(store: string, log: Log) {
    this.#background = new Background(store, AT_ONCE);
    this.#log = log;
  }

  /** Returns once all files are there. An upload that is cut off never becomes a job, so it drops no product. */
  async start(uploads: AsyncIterable<Upload> | (() => Loan), options: ImportOptions): Promise<TrackedJob> {
    if (this.#open >= HTTP_LIMITS.openImports) {
      throw new Refusal('BUSY', `${HTTP_LIMITS.openImports} imports are under way; send this one later.`);
    }
    const job: ImportJob = {
      id: randomUUID(),
      state: 'waiting',
      progress: null,
      preview: null,
      feed: null,
      report: null,
      error: null,
    };
    const [loan, arriving] = typeof uploads === 'function' ? [uploads(), []] : [undefined, uploads];
    const files = { upload: new Spool(), loan, rejects: new Spool() };
    this.#files.set(job.id, files);
    const copies = [...(loan?.files ?? [])];
    let rejectsPath: string;
    this.#open++;
    try {
      for await (const { name, bytes } of arriving) copies.push({ name, path: await files.upload.write(bytes) });
      rejectsPath = await files.rejects.write([]);
    } catch (error) {
      this.#open--;
      await this.#forget(job.id);
      throw error;
    }
    const cancellation = new AbortController();
    const ended = this.#run(job, { options, files: copies, rejectsPath }, cancellation.signal);
    const tracked = { job, isDryRun: options.dryRun ?? false, rejectsPath, ended, cancel: () => cancellation.abort() };
    this.#jobs.set(job.id, tracked);
    return tracked;
  }

  find(id: string): TrackedJob {
    const tracked = this.#jobs.get(id);
    if (!tracked) throw new PartlineError('NOT_FOUND', 'There is no such import, or it is no longer kept.');
    return tracked;
  }

  /** An import that has begun to write is left as an unfinished feed. Any other leaves no trace. */
  async stop(): Promise<void> {
    await this.#background.stop();
  }

  async removeFiles(): Promise<void> {
    await Promise.all([...this.#files.keys()].map((id) => this.#forget(id)));
  }

  async #run(job: ImportJob, input: TaskInput<'import'>, signal: AbortSignal): Promise<void> {
    try {
      const { report, rejectsFileCount } = await this.#background.run('import', input, {
        signal,
        onStart: () => Object.assign(job, { state: 'running' }),
        onUpdate: (update) => Object.assign(job, update),
      });
      job.report = reportWithoutFolders(report, `${urlOfJob(job)}/rejects`, rejectsFileCount);
    } catch (error) {
      job.error = problemOf(error, this.#log);
    }
    job.state = job.error ? 'failed' : 'done';
    this.#open--;
    // The page makes a dry run for each choice, and those must not push out an import's report.
    const ended = [...this.#jobs.values()].filter(
      ({ job, isDryRun }) => isDryRun === Boolean(input.options.dryRun) && (job.report ?? job.error),
    );
    const surplus = ended.slice(0, -HTTP_LIMITS.keptImports).filter((other) => other.job !== job);
    await Promise.allSettled([
      this.#files.get(job.id)?.upload.remove(),
      this.#files.get(job.id)?.loan?.end(),
      ...surplus.map((other) => this.#forget(other.job.id)),
    ]);
  }

  async #forget(id: string): Promise<void> {
    const files = this.#files.get(id);
    this.#jobs.delete(id);
    this.#files.delete(id);
    await Promise.all([files?.upload.remove(), files?.loan?.end(), files?.rejects.remove()]);
  }
}
