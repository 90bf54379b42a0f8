import type { RejectsFile } from '../../feeds/own/rejects-file.ts';
import { RejectsFormat } from '../../feeds/own/rejects-format.ts';
import type { RejectedRow, Row } from '../../model/rows/row.ts';
import type { ImportOptions, Rejection, RejectsText } from '../../model/schemas/index.ts';
import { chunksOf, padded, RunWriter } from '../runs/run.ts';
import { REPORTED } from '../tasks/notices.ts';
import type { OpenedFeed } from './describe-feed.ts';

/** Why a row is rejected. */
export type Refusal = Pick<Rejection, 'cause' | 'option'>;

/**
 * The rows that one pass over a feed rejects. The store keeps them. The caller hears of them only once that pass is known
 * to be the last, since another may read them after all.
 */
export class Rejections {
  /** The pieces of a rejects file, in order. */
  readonly run: RunWriter;
  readonly first: Rejection[] = [];
  count = 0;
  /** What `onRejected` is to hear. There may be a million, so they wait on disk. */
  readonly #untold: RunWriter;
  readonly #kept: RejectsFormat;
  /** A shard after the first tells only of rows that are too large, so its rejects file has sheets of its own. */
  readonly #told: RejectsFormat;
  readonly #file: RejectsFile | null;
  readonly #options: ImportOptions;

  constructor({ feed, shard, scratch, options }: OpenedFeed, source: string, file: RejectsFile | null) {
    this.run = new RunWriter(scratch);
    this.#untold = new RunWriter(scratch);
    this.#kept = new RejectsFormat(feed, source);
    this.#told = shard.index === 0 ? this.#kept : new RejectsFormat(feed, source);
    this.#file = file;
    this.#options = options;
  }

  get fileCount(): number {
    return this.count === 0 ? 0 : this.#kept.sheetCount;
  }

  add(row: Row | RejectedRow, refusal: Refusal): void {
    if (this.count === 0) append(this.run, this.#kept.opening());
    append(this.run, this.#kept.textOf(row, refusal.cause));
    if (++this.count <= REPORTED) this.first.push(rejectionOf(row, refusal));
    if (this.#options.onRejected) append(this.#untold, rejectionOf(row, refusal));
  }

  /** Begins the caller's rejects file, and tells it of the rows that were added. */
  async tellAll(): Promise<void> {
    const { onRejected, onRejectsText } = this.#options;
    if (this.count === 0 || this.#told !== this.#kept) return this.#write(this.#told.opening());
    for await (const pairs of chunksOf(await this.#untold.end())) {
      for (const { text } of pairs) onRejected?.(JSON.parse(text));
    }
    if (!this.#file && !onRejectsText) return;
    for await (const pairs of chunksOf(await this.run.end())) {
      for (const { text } of pairs) this.#write(JSON.parse(text));
      await this.#file?.flush();
    }
  }

  /** Tells the caller of a row without storing it. Rows that turn out too large while they are written come only here. */
  tell(row: Row | RejectedRow, refusal: Refusal): void {
    this.#write(this.#told.textOf(row, refusal.cause));
    this.#options.onRejected?.(rejectionOf(row, refusal));
  }

  async flush(): Promise<void> {
    await this.run.flush();
    await this.#untold.flush();
    await this.#file?.flush();
  }

  #write(piece: RejectsText): void {
    this.#file?.add(piece);
    this.#options.onRejectsText?.(piece);
  }
}

function append(run: RunWriter, value: RejectsText | Rejection): void {
  run.add(padded(run.size), JSON.stringify(value));
}

function rejectionOf({ file, line, sku }: Row | RejectedRow, { cause, option }: Refusal): Rejection {
  return { file, line, sku, cause, ...(option && { option }) };
}
