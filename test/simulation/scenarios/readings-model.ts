// What the rules say of one source's dated files that are read in several ways, saved, held and undone, one command at a time.
import type { FeedFile } from '../feeds/feed-file.ts';

export interface Options {
  prefix?: string;
  warehouse?: string;
}

export interface Reading {
  file: FeedFile;
  options: Options;
  /** `undone` is a person's doing. `gone` is for one that was superseded, or removed with its source. */
  state: 'in' | 'held' | 'undone' | 'replaced' | 'gone';
  /** Its options are to be saved, once it is in. */
  saves: boolean;
  replaces?: Reading | undefined;
}

export class ReadingsModel {
  /** In the order of their feeds' numbers. */
  readonly all: Reading[] = [];
  /** In the order in which they came or came back. */
  readonly #arrivals: Reading[] = [];
  /** In the order in which they saved their options. */
  readonly #savers: Reading[] = [];

  /** The reading whose saved options are in force. */
  get saver(): Reading | undefined {
    return this.#savers.findLast(isIn);
  }

  /** The feeds that are in, or that would be with one more reading. */
  feeds(next?: Pick<Reading, 'file' | 'options'>): FeedFile[] {
    const staying = this.all.filter((reading) => isIn(reading) && reading.file !== next?.file);
    return [...staying, ...(next ? [next] : [])].map(({ file, options }) => ({ ...file, ...options }));
  }

  /** The earlier feed that an import would be another run of. */
  find(file: FeedFile, { prefix, warehouse }: Options): Reading | undefined {
    const same = this.#arrivals.filter(
      (one) => one.file === file && one.options.prefix === prefix && one.options.warehouse === warehouse,
    );
    return same.find(isIn) ?? same.at(-1);
  }

  /** A new feed counts as held until it is let in. */
  add(file: FeedFile, options: Options): Reading {
    const reading: Reading = { file, options, state: 'held', saves: false };
    this.all.push(reading);
    this.#arrivals.push(reading);
    return reading;
  }

  save(reading: Reading): void {
    reading.saves = true;
    if (isIn(reading)) this.#savers.push(reading);
  }

  letIn(reading: Reading): void {
    const replaced = this.all.find((other) => isIn(other) && other.file === reading.file);
    const takesOverSaving = replaced !== undefined && replaced === this.saver;
    if (replaced) replaced.state = 'replaced';
    Object.assign(reading, { state: 'in', replaces: replaced });
    if (reading.saves || takesOverSaving) this.save(reading);
  }

  /** Returns the reading that comes back. */
  undo(reading: Reading, wasFinished: (reading: Reading) => boolean): Reading | undefined {
    const earlier = isIn(reading) ? reading.replaces : undefined;
    reading.state = 'undone';
    if (earlier?.state !== 'replaced' || !(wasFinished(earlier) || earlier.replaces)) return undefined;
    earlier.state = 'in';
    this.#arrivals.push(earlier);
    return earlier;
  }

  removeSource(): void {
    for (const reading of this.all) reading.state = 'gone';
  }
}

const isIn = ({ state }: Reading) => state === 'in';
