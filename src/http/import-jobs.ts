/**
 * Imports that outlast their request. A job is *waiting* for a thread, *running*, and then *done* or *failed*.
 * Jobs live in this process alone: a restart forgets them, and the feed history keeps what they did.
 */

import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type ImportOptions, PartlineError } from '../index.ts';
import { Background } from './background/background.ts';
import { HTTP_LIMITS } from './limits.ts';
import { type Log, problemOf, Refusal } from './problem.ts';
import type { ImportJob } from './responses.ts';
import { reportWithoutFolders } from './without-folders.ts';

export interface TrackedJob {
  job: ImportJob;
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
  /** Each job's folder, by the job's id. It is listed from the start of the upload. */
  readonly #folders = new Map<string, string>();
  readonly #jobs = new Map<string, TrackedJob>();
  readonly #background: Background;
  readonly #log: Log;
  #open = 0;

  constructor(store: string, log: Log) {
    this.#background = new Background(store, AT_ONCE);
    this.#log = log;
  }

  /** Returns once the whole file is there. An upload that is cut off never becomes a job, so it drops no product. */
  async start(upload: AsyncIterable<Uint8Array>, name: string, options: ImportOptions): Promise<TrackedJob> {
    if (this.#open >= HTTP_LIMITS.openImports) {
      throw new Refusal('BUSY', `${HTTP_LIMITS.openImports} imports are under way; send this one later.`);
    }
    const job: ImportJob = { id: randomUUID(), state: 'waiting', progress: null, report: null, error: null };
    const folder = join(tmpdir(), `partline-upload-${randomUUID()}`);
    this.#folders.set(job.id, folder);
    const [path, rejectsPath] = [join(folder, 'feed'), join(folder, 'rejects')];
    this.#open++;
    try {
      await mkdir(folder, { mode: 0o700 });
      await pipeline(upload, createWriteStream(path));
    } catch (error) {
      this.#open--;
      await this.#forget(job.id);
      throw error;
    }
    const cancellation = new AbortController();
    const ended = this.#run(job, { ...options, name, path, rejects: rejectsPath }, cancellation.signal);
    const tracked = { job, rejectsPath, ended, cancel: () => cancellation.abort() };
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
    await Promise.all([...this.#folders.keys()].map((id) => this.#forget(id)));
  }

  async #run(
    job: ImportJob,
    input: ImportOptions & { name: string; path: string },
    signal: AbortSignal,
  ): Promise<void> {
    try {
      const report = await this.#background.run('import', input, {
        signal,
        onStart: () => Object.assign(job, { state: 'running' }),
        onProgress: (progress) => Object.assign(job, { progress }),
      });
      job.report = reportWithoutFolders(report, `${urlOfJob(job)}/rejects`);
    } catch (error) {
      job.error = problemOf(error, this.#log);
    }
    job.state = job.error ? 'failed' : 'done';
    this.#open--;
    const ended = [...this.#jobs.values()].filter(({ job }) => job.report ?? job.error);
    const surplus = ended.slice(0, -HTTP_LIMITS.keptImports).filter((other) => other.job !== job);
    await Promise.allSettled([rm(input.path), ...surplus.map((other) => this.#forget(other.job.id))]);
  }

  async #forget(id: string): Promise<void> {
    const folder = this.#folders.get(id);
    this.#jobs.delete(id);
    this.#folders.delete(id);
    if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
