import type { RejectsFile } from '../../feeds/own/rejects-file.ts';
import { RejectsFormat } from '../../feeds/own/rejects-format.ts';
import type { RejectedRow, Row } from '../../model/rows/row.ts';
import type { ImportOptions, Rejection, RejectsText } from '../../model/schemas/index.ts';
import { padded, RunWriter } from '../runs/run.ts';
import { REPORTED } from '../tasks/notices.ts';
import type { OpenedFeed } from './describe-feed.ts';

/** Why a row is rejected. */
export type Refusal = Pick<Rejection, 'cause' | 'option'>;

/** A feed's rejected rows. The store keeps them, and the caller hears of them unless it is a shard after the first. */
export class Rejections {
  /** The pieces of a rejects file, in order. */
  readonly run: RunWriter;
  readonly first: Rejection[] = [];
  count = 0;
  readonly #kept: RejectsFormat;
  readonly #told: RejectsFormat;
  readonly #isFirstShard: boolean;
  readonly #file: RejectsFile | null;
  readonly #options: ImportOptions;

  constructor({ feed, shard, scratch, options }: OpenedFeed, source: string, file: RejectsFile | null) {
    this.run = new RunWriter(scratch);
    this.#kept = new RejectsFormat(feed, source);
    this.#told = new RejectsFormat(feed, source);
    this.#isFirstShard = shard.index === 0;
    this.#file = file;
    this.#options = options;
    this.#write(this.#told.opening());
  }

  get fileCount(): number {
    return this.#kept.sheetCount;
  }

  add(row: Row | RejectedRow, refusal: Refusal): void {
    if (this.count === 0) this.#keep(this.#kept.opening());
    this.#keep(this.#kept.textOf(row, refusal.cause));
    if (++this.count <= REPORTED) this.first.push(rejectionOf(row, refusal));
    if (this.#isFirstShard) this.tell(row, refusal);
  }

  /** Tells the caller of a row without storing it. Rows that turn out too large while they are written come only here. */
  tell(row: Row | RejectedRow, refusal: Refusal): void {
    this.#write(this.#told.textOf(row, refusal.cause));
    this.#options.onRejected?.(rejectionOf(row, refusal));
  }

  async flush(): Promise<void> {
    await this.run.flush();
    await this.#file?.flush();
  }

  #write(piece: RejectsText): void {
    this.#file?.add(piece);
    this.#options.onRejectsText?.(piece);
  }

  #keep(piece: RejectsText): void {
    this.run.add(padded(this.run.size), JSON.stringify(piece));
  }
}

function rejectionOf({ file, line, sku }: Row | RejectedRow, { cause, option }: Refusal): Rejection {
  return { file, line, sku, cause, ...(option && { option }) };
}
