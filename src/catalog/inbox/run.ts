/** One run over an inbox. It keeps nothing in memory for the next, and takes no lock. */
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import { INBOX_FOLDERS, type InboxFile, type InboxOptions } from '../../model/schemas/index.ts';
import { isPrintable } from '../../model/text.ts';
import { helpDeadTasks } from '../tasks/carry-out.ts';
import { type FileInNeed, filesInNeed, recordFilesInNeed } from './concerns.ts';
import { filesBeingWritten, hasChanged, writtenAt } from './content.ts';
import {
  arrivalsIn,
  type Delivery,
  isUnchanged,
  recentIn,
  type SourceFolder,
  sourceFolders,
  versionOf,
  waitingIn,
} from './folders.ts';
import { dateOf, FileChanged, type Work } from './import-file.ts';
import { describe, left, settle } from './outcomes.ts';
import { mayHaveStalled, takeFile } from './take-file.ts';
import { review } from './waiting.ts';

const SETTLE_SECONDS = 5;
/** Even a file whose time is long past is watched this long, since its sender or the file server may have set that time. */
const LOOK_MS = 500;
/** A file that is still growing after so many times the settling time is left to the next run. */
const PATIENCE = 12;
const OF_THE_STORE = /^(?:STORE_|ARCHIVE_|CONTENTION|ABORTED|SEQUENCE_)/;

export class Run {
  readonly #work: Work;
  readonly #inbox: string;
  readonly #onFile: InboxOptions['onFile'];
  /** By where they lie now. */
  readonly #files = new Map<string, InboxFile>();
  /** When each version of a file was first seen, and the versions that have been dealt with. */
  readonly #seenAt = new Map<string, number>();
  readonly #taken = new Set<string>();

  constructor(work: Work, inbox: string, onFile?: InboxOptions['onFile']) {
    this.#work = work;
    this.#inbox = inbox;
    this.#onFile = onFile;
  }

  /** Gives what has become of each file, and all that still wait. */
  async all(settleSeconds = SETTLE_SECONDS): Promise<InboxFile[]> {
    const inbox = this.#inbox;
    const { folders: named, strays } = await sourceFolders(inbox);
    await this.#work.handle.forWriting();
    const folders = named.filter(({ source }) => source.trim() !== '' && isPrintable(source));
    for (const name of [...strays, ...named.filter((one) => !folders.includes(one)).map(({ source }) => source)]) {
      const message = 'It is in no folder that is named after a source.';
      this.#tell(left({ inbox, source: null, name, path: join(inbox, name) }, 'ignored', message));
    }
    // Older files come first, and must not be taken for the first to ask a question that has been settled.
    await this.#reviewWaiting(folders);
    await this.#takeArrivals(folders, settleSeconds * 1000);
    await this.#reviewWaiting(folders);
    // An answer or a `finish` may have died after its feed was let in, and its file is then done.
    await helpDeadTasks(this.#work.services, this.#work);
    for (const folder of folders) {
      for (const file of (await this.#guarded(folder, () => waitingIn(folder))) ?? []) this.#tell(describe(file));
    }
    await recordFilesInNeed(this.#work.services.store, inbox, folders, await this.#stuckFiles());
    return [...this.#files.values()];
  }

  /** After an answer: gives the source's other files that have stopped waiting. */
  async afterAnswer(folder: SourceFolder): Promise<InboxFile[]> {
    await this.#reviewWaiting([folder]);
    await recordFilesInNeed(this.#work.services.store, this.#inbox, [folder]);
    return [...this.#files.values()].filter(({ outcome }) => outcome !== 'waiting');
  }

  async #takeArrivals(folders: readonly SourceFolder[], settleMs: number): Promise<void> {
    const end = performance.now() + PATIENCE * settleMs;
    for (;;) {
      const [isLast, files] = [performance.now() >= end, await this.#newFiles(folders)];
      const ready = files.filter((file) => this.#hasSettled(file, settleMs));
      const written = ready.length > 0 ? filesBeingWritten() : new Set();
      for (const file of ready) {
        this.#taken.add(keyOfVersion(file));
        await this.#take(file, async () => {
          if (!(await isUnchanged(file))) return null;
          if (!written.has(await realpath(file.path))) return takeFile(this.#work, file);
          return left(file, mayHaveStalled(file) ? 'arriving' : 'stuck', 'A program has it open for writing.');
        });
      }
      const growing = files.filter((file) => !ready.includes(file));
      if (isLast) for (const file of growing) this.#tell(left(file, 'arriving', 'It is still growing.'));
      if (isLast || growing.length === 0) return;
      await sleep(LOOK_MS, undefined, { signal: this.#work.signal }).catch(() => {});
      throwIfAborted(this.#work.signal);
    }
  }

  #hasSettled(file: Delivery, settleMs: number): boolean {
    const key = keyOfVersion(file);
    const seenAt = this.#seenAt.get(key) ?? performance.now();
    this.#seenAt.set(key, seenAt);
    const watchedMs = performance.now() - seenAt;
    return watchedMs >= settleMs || (watchedMs >= LOOK_MS / 2 && Date.now() - writtenAt(file) >= settleMs);
  }

  /** Those that have arrived, and those that have been written to since they were moved. Oldest first. */
  async #newFiles(folders: readonly SourceFolder[]): Promise<Delivery[]> {
    const found: Delivery[] = [];
    for (const folder of folders) {
      await this.#guarded(folder, async () => {
        const { files, odd } = await arrivalsIn(folder);
        found.push(...files);
        for (const name of odd) {
          const file = { ...folder, name, path: join(folder.inbox, folder.source, name) };
          this.#tell(left(file, 'stuck', 'It is no plain file, or its name is not UTF-8.'));
        }
        const moved = INBOX_FOLDERS.map((below) => (below === 'waiting' ? waitingIn(folder) : recentIn(folder, below)));
        for (const file of (await Promise.all(moved)).flat()) if (await hasChanged(file)) found.push(file);
      });
    }
    return found
      .filter((file) => !this.#taken.has(keyOfVersion(file)))
      .sort((a, b) => Date.parse(dateOf(a)) - Date.parse(dateOf(b)) || (a.path < b.path ? -1 : 1));
  }

  async #reviewWaiting(folders: readonly SourceFolder[]): Promise<void> {
    for (const folder of folders) {
      const files = (await this.#guarded(folder, () => waitingIn(folder))) ?? [];
      // What becomes of the first to ask decides on those behind it.
      for (const file of files.sort((a, b) => Number(!!a.note.behind) - Number(!!b.note.behind))) {
        await this.#take(file, async () => {
          const outcome = (await hasChanged(file))
            ? null
            : await review(await this.#work.services.journal.read(), file);
          if (outcome === 'again') return takeFile(this.#work, file);
          return outcome && settle(this.#work, file, file.note.content, outcome);
        });
      }
    }
  }

  async #take(file: Delivery, step: () => Promise<InboxFile | null>): Promise<void> {
    throwIfAborted(this.#work.signal);
    const result = await step().catch(async (error: unknown) => {
      const cause = causeOf(error);
      return error instanceof FileChanged || !(await isUnchanged(file).catch(() => true))
        ? null
        : left(file, 'stuck', cause);
    });
    // A waiting file is told of at the end, since a later file of this run may yet settle it.
    if (result && result.outcome !== 'waiting') this.#tell(result);
  }

  /** One source's folder that cannot be read must not keep the others' files out. */
  #guarded<T>(folder: SourceFolder, read: () => Promise<T>): Promise<T | undefined> {
    return read().catch((error: unknown) => {
      const itself = { ...folder, name: 'the folder', path: join(folder.inbox, folder.source) };
      return void this.#tell(left(itself, 'stuck', causeOf(error)));
    });
  }

  #tell(file: InboxFile): void {
    if (this.#files.get(file.file)?.outcome === file.outcome) return;
    this.#files.set(file.file, file);
    this.#onFile?.(file);
  }

  async #stuckFiles(): Promise<FileInNeed[]> {
    const stuck = [...this.#files.values()].filter(({ outcome }) => outcome === 'stuck');
    const known = stuck.length > 0 ? await filesInNeed(this.#work.services.store) : [];
    return stuck.map(({ source, name, message }) => {
      const earlier = known.find((one) => one.kind === 'stuck' && one.source === source && one.file === name);
      const since = earlier?.since ?? new Date().toISOString();
      return { kind: 'stuck', source: source as string, file: name, feed: null, since, detail: message };
    });
  }
}

function keyOfVersion({ path, stats }: Delivery): string {
  return `${versionOf(stats)} ${path}`;
}

/** Throws what would stop any other file too. The sentence names no path, since it goes into the status. */
function causeOf(error: unknown): string {
  if (error instanceof PartlineError && OF_THE_STORE.test(error.code)) throw error;
  const { code, name } = Object(error instanceof PartlineError ? (error.cause ?? error) : error);
  return `It could not be read, imported or moved (${code ?? name}), and is tried again in each run.`;
}
