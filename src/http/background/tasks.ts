/** The calls that would hold up lookups. Each runs in a process of its own, so it takes and gives only plain data. */

import { Readable } from 'node:stream';
import {
  type AnswerOptions,
  type ArchiveOptions,
  type Catalog,
  type Change,
  type CorrectionSummary,
  type FacetOptions,
  type FeedChangesOptions,
  type ImportOptions,
  type ListOptions,
  type OrderFileOptions,
  type OrderOptions,
  orderToFile,
  type ProblemPageOptions,
  type SettingsOptions,
  type Signed,
  type SourceOptions,
  type UndoOptions,
} from '../../index.ts';
import { keepingRejects } from '../job-rejects.ts';
import type { ChangePage, CorrectionPage, ImportJob } from '../responses.ts';

/** What a task reports while it runs. */
export type TaskUpdate = Partial<Pick<ImportJob, 'progress' | 'preview' | 'feed'>>;

interface TaskContext {
  catalog: Catalog;
  /** Its reason is `'shutdown'` if the server is stopping, and something else if a person cancelled or hung up. */
  signal: AbortSignal;
  sendUpdate(update: TaskUpdate): void;
}

const PAGE_SIZE = 100;

interface Paging {
  offset?: number | undefined;
  limit?: number | undefined;
}

interface WaitingFile {
  inbox: string;
  file: string;
  by?: string | undefined;
}

export const TASKS = {
  import: (
    { catalog, signal, sendUpdate }: TaskContext,
    {
      files,
      options,
      rejectsPath,
    }: { files: { name: string; path: string }[]; options: ImportOptions; rejectsPath: string },
  ) =>
    keepingRejects(rejectsPath, (onRejectsText) =>
      catalog.import(files, {
        ...options,
        signal,
        onRejectsText,
        onOpened: (preview) => sendUpdate({ preview }),
        onRegistered: (feed) => sendUpdate({ feed }),
        onProgress: (progress) => sendUpdate({ progress }),
      }),
    ),

  inbox: ({ catalog, signal }: TaskContext, { inbox, settle }: { inbox: string; settle?: number | undefined }) =>
    catalog.inbox(inbox).run({ settle, signal }),

  waitingFiles: ({ catalog }: TaskContext, inbox: string) => catalog.inbox(inbox).waiting(),

  answerFile: ({ catalog, signal }: TaskContext, { inbox, file, ...options }: WaitingFile & AnswerOptions) =>
    catalog.inbox(inbox).answer(file, { ...options, signal }),

  discardFile: ({ catalog, signal }: TaskContext, { inbox, file, by }: WaitingFile) =>
    catalog.inbox(inbox).discard(file, { by, signal }),

  feed: ({ catalog, signal }: TaskContext, feed: number) => catalog.feed(feed, { signal }),

  finish: ({ catalog, signal, sendUpdate }: TaskContext, { feed, by }: Signed & { feed: number }) =>
    catalog.finish(feed, { by, signal, onProgress: (progress) => sendUpdate({ progress }) }),

  finishInterrupted: ({ catalog, signal }: TaskContext, _: null) => catalog.finishInterrupted({ signal }),

  undo: ({ catalog, signal, sendUpdate }: TaskContext, { feed, ...options }: UndoOptions & { feed: number }) =>
    catalog.undo(feed, { ...options, signal, onProgress: (progress) => sendUpdate({ progress }) }),

  async feedChanges(
    { catalog, signal }: TaskContext,
    {
      feed,
      match,
      count,
      offset = 0,
      limit = PAGE_SIZE,
    }: Paging & FeedChangesOptions & { feed: number; count?: boolean | undefined },
  ): Promise<ChangePage> {
    const changes: Change[] = [];
    let total = 0;
    for await (const change of catalog.feedChanges(feed, { match, signal })) {
      if (total++ >= offset && changes.length < limit) changes.push(change);
      if (!count && total > offset + limit) break;
    }
    return { changes, more: total > offset + limit, ...(count && { total }) };
  },

  sources: ({ catalog }: TaskContext, _: null) => catalog.sources(),

  setSource: ({ catalog, signal }: TaskContext, { name, ...options }: SourceOptions & { name: string }) =>
    catalog.setSource(name, { ...options, signal }),

  removeSource: ({ catalog, signal }: TaskContext, { name, ...options }: UndoOptions & { name: string }) =>
    catalog.removeSource(name, { ...options, signal }),

  /** Corrections whose sources have since changed their value come first, since a person should review those. */
  async corrections(
    { catalog, signal }: TaskContext,
    { offset = 0, limit = PAGE_SIZE }: Paging,
  ): Promise<CorrectionPage> {
    const counts = { changed: 0, agreed: 0, unchanged: 0 };
    const firsts: Record<keyof typeof counts, CorrectionSummary[]> = { changed: [], agreed: [], unchanged: [] };
    const end = offset + limit;
    for await (const correction of catalog.corrections({ signal })) {
      if (counts[correction.state]++ <= end) firsts[correction.state].push(correction);
    }
    const ordered = Object.values(firsts).flat();
    return { corrections: ordered.slice(offset, end), more: ordered.length > end, counts };
  },

  history: ({ catalog, signal }: TaskContext, sku: string) => catalog.history(sku, { signal }),

  settings: ({ catalog }: TaskContext, settings: SettingsOptions) => catalog.settings(settings),

  archive: ({ catalog, signal }: TaskContext, options: ArchiveOptions) => catalog.archive({ ...options, signal }),

  list: ({ catalog, signal }: TaskContext, options: ListOptions) => catalog.list({ ...options, signal }),

  facets: ({ catalog, signal }: TaskContext, options: FacetOptions) => catalog.facets({ ...options, signal }),

  /** Returns text, because receiving a long order as objects and serializing it would hold up the server. */
  async order(
    { catalog, signal }: TaskContext,
    input: OrderOptions & { bytes: Uint8Array; answer: OrderFileOptions },
  ): Promise<string | Uint8Array> {
    const { bytes, answer, ...options } = input;
    const order = await catalog.resolveFile({ name: 'order', bytes: Readable.from([bytes]) }, { ...options, signal });
    return answer.format ? orderToFile(order, answer) : JSON.stringify(order);
  },

  problems: ({ catalog, signal }: TaskContext, options: ProblemPageOptions) =>
    catalog.problemPage({ ...options, signal }),
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
