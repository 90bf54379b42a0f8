import { resolve } from 'node:path';
import { PartlineError } from '../../model/errors.ts';
import {
  AnswerOptions,
  type InboxAnswer,
  type InboxFile,
  InboxOptions,
  type Preview,
  Signed,
} from '../../model/schemas/index.ts';
import { checked } from '../../model/schemas/option-values.ts';
import type { StoreHandle } from '../../stores/handle.ts';
import { applyAnswers, requireOpenQuestions, sourceAnswersIn } from '../import/source-answers.ts';
import { stateOf } from '../journal/feed-state.ts';
import { type Repeating, repeat } from '../repeat.ts';
import type { Services } from '../services.ts';
import { contentOf } from './content.ts';
import { arrivalsIn, type Moved, pathInInbox, sourceFolders, versionOf, waitingIn } from './folders.ts';
import { FileChanged, type Imported, importFile, type Work } from './import-file.ts';
import { describe, outcomeOf, settle } from './outcomes.ts';
import { Run } from './run.ts';
import { ownFeed, withdraw } from './take-file.ts';

/** A watcher looks for new files this often. That needs no store. */
const LOOK_EVERY_MS = 1000;
/** It runs this often even without any, since a person may have finished a feed or changed a source. */
const RUN_EVERY_MS = 10_000;

interface WatchOptions extends Omit<InboxOptions, 'signal'>, Repeating {
  /** Does one run in place of this process, as a server needs. */
  runElsewhere?(): Promise<InboxFile[]>;
}

/** A folder with a folder for each source, whose files are imported and then moved aside. */
export class Inbox {
  readonly path: string;
  readonly #handle: StoreHandle;
  readonly #services: Services;

  /** Use `catalog.inbox`. */
  constructor(handle: StoreHandle, services: Services, path: string) {
    this.path = resolve(path);
    this.#handle = handle;
    this.#services = services;
  }

  /** Fails where the folder cannot be read, and creates the store if it is missing. */
  async open(): Promise<void> {
    await sourceFolders(this.path);
    await this.#handle.forWriting();
  }

  /** Imports what has arrived. Gives what became of each file, and all that still wait. */
  async run(options: InboxOptions = {}): Promise<InboxFile[]> {
    const { settle, onFile, signal } = checked(InboxOptions, options);
    return new Run(this.#work(signal), this.path, onFile).all(settle);
  }

  /** Runs again and again, until the signal is aborted. `onFile` hears of a file only when its outcome is news. */
  async watch({ runElsewhere, onError, onFile, ...options }: WatchOptions): Promise<void> {
    const newsOf = ({ file, outcome, feed }: InboxFile): string => JSON.stringify([file, outcome, feed]);
    let told = new Set<string>();
    const tell = (file: InboxFile): void => {
      if (!told.has(newsOf(file))) onFile?.(file);
      told.add(newsOf(file));
    };
    let last = { arrivals: '', endedAt: Number.NEGATIVE_INFINITY, run: Promise.resolve() };
    const runOnce = async (): Promise<void> => {
      const files = await (runElsewhere?.() ?? this.run({ ...options, onFile: tell }));
      files.forEach(tell);
      told = new Set(files.map(newsOf));
    };
    const runIfDue = async (): Promise<void> => {
      const arrivals = await this.#arrivals();
      if ((arrivals !== '' && arrivals !== last.arrivals) || performance.now() - last.endedAt >= RUN_EVERY_MS) {
        const run = runOnce();
        await run.catch(() => {});
        last = { arrivals, endedAt: performance.now(), run };
      }
      // The last run's failure stands until the next run, so that it is told only once.
      await last.run;
    };
    await repeat(runIfDue, { signal: options.signal, onError }, () => LOOK_EVERY_MS);
  }

  /** The files that wait for a person, by source, and oldest first. */
  async waiting(): Promise<InboxFile[]> {
    return (await this.#waiting()).map(describe);
  }

  /**
   * Imports a waiting file with these options, under its own source and date. If it would still be held, nothing is
   * written and it goes on waiting. `file` is as `waiting` gives it.
   */
  async answer(file: string, options: AnswerOptions = {}): Promise<InboxAnswer> {
    const { sends, answersOnly, dryRun, by, signal } = checked(AnswerOptions, options);
    const [work, found] = [this.#work(signal), await this.#find(file)];
    const answers = sourceAnswersIn({ sends }, found.source);
    if (answersOnly) await requireOpenQuestions(await this.#services.journal.read(), answers);
    if (!dryRun) await applyAnswers(this.#services, answers, { by, signal });
    const content = await contentOf(found);
    let preview!: Preview;
    const onOpened = (opened: Preview): void => {
      preview = opened;
    };
    const imported = await importFile(work, found, { ...options, onOpened }, { mayHold: async () => false }).catch(
      (error: unknown) => Promise.reject(error instanceof FileChanged ? notWaiting() : error),
    );
    const { report, isStopped } = imported as Extract<Imported, { isStopped: boolean }>;
    if (isStopped) return { file: describe(found), report, preview, others: [] };
    await withdraw(work, found, found.note.feed, 'if held', { by });
    const outcome = outcomeOf(report);
    // A run beside this call may have seen the feed go in, and moved the file first.
    const settled = (await settle(work, found, content, outcome)) ?? { ...describe(found), outcome: outcome.folder };
    return { file: settled, report, preview, others: await new Run(work, this.path).afterAnswer(found) };
  }

  /** Sets a waiting file aside without importing it, and discards its held feed. */
  async discard(file: string, options: Signed = {}): Promise<InboxFile> {
    const { by, signal } = checked(Signed, options);
    const [work, found] = [this.#work(signal), await this.#find(file)];
    const { feed, content } = found.note;
    await withdraw(work, found, feed, 'if held', { by });
    const message = `It was discarded${by ? ` by ${by}` : ''}.`;
    const settled = await settle(work, found, content, { folder: 'discarded', feed, message });
    await new Run(work, this.path).afterAnswer(found);
    return settled ?? { ...describe(found), outcome: 'discarded', message };
  }

  #work(signal: AbortSignal | undefined): Work {
    return { handle: this.#handle, services: this.#services, signal };
  }

  /** Without those whose feed has been finished or undone, which the next run moves. */
  async #waiting(): Promise<Moved[]> {
    const { folders } = await sourceFolders(this.path);
    await this.#handle.forReading();
    const view = await this.#services.journal.read();
    const files: Moved[] = [];
    // A run reports a folder that cannot be read.
    for (const file of (await Promise.all(folders.map((folder) => waitingIn(folder).catch(() => [])))).flat()) {
      const record = await ownFeed(view, file, file.note.feed);
      if (!record || ['held', 'expired'].includes(stateOf(view, record))) files.push(file);
    }
    return files;
  }

  /** The text is only compared, and never made into a path, so it cannot lead out of the inbox. */
  async #find(file: string): Promise<Moved> {
    const found = (await this.#waiting()).find(({ path }) => pathInInbox(this.path, path) === file);
    if (!found) throw notWaiting();
    return found;
  }

  async #arrivals(): Promise<string> {
    const { folders } = await sourceFolders(this.path);
    const found = await Promise.all(folders.map((folder) => arrivalsIn(folder).catch(() => ({ files: [] }))));
    return found.flatMap(({ files }) => files.map(({ stats }) => versionOf(stats))).join();
  }
}

function notWaiting(): PartlineError {
  return new PartlineError('NOT_FOUND', 'No such file waits in the inbox; it may have been settled meanwhile.');
}
