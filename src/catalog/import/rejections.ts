import type { Feed } from '../../feeds/feed.ts';
import type { RejectsFile } from '../../feeds/own/rejects-file.ts';
import { RejectsFormat } from '../../feeds/own/rejects-format.ts';
import type { RejectedRow, Row } from '../../model/row.ts';
import type { ImportOptions, Rejection, RejectsText } from '../../model/schemas/index.ts';
import { Draft, padded } from '../runs/run.ts';
import type { Scratch } from '../runs/scratch.ts';
import { REPORTED } from './notices.ts';

/** Why a row is rejected. */
export type Refusal = Pick<Rejection, 'cause' | 'option'>;

interface Counted {
  count: number;
  first: Rejection[];
  format: RejectsFormat;
}

/** A feed's rejected rows. The store keeps all of them, and the caller hears of those of its shard. */
export class Rejections {
  /** The pieces of a rejects file, in order. */
  readonly run: Draft;
  readonly all: Counted;
  readonly ours: Counted;
  readonly #file: RejectsFile | null;
  readonly #options: ImportOptions;

  constructor(feed: Feed, source: string, scratch: Scratch, file: RejectsFile | null, options: ImportOptions) {
    this.run = new Draft(scratch);
    this.all = { count: 0, first: [], format: new RejectsFormat(feed, source) };
    this.ours = { count: 0, first: [], format: new RejectsFormat(feed, source) };
    this.#file = file;
    this.#options = options;
    this.#write(this.ours.format.opening());
  }

  add(row: Row | RejectedRow, refusal: Refusal, isOurs: boolean): void {
    const rejection = rejectionOf(row, refusal);
    if (this.all.count === 0) this.#keep(this.all.format.opening());
    this.#keep(this.all.format.textOf(row, refusal.cause));
    for (const counted of isOurs ? [this.all, this.ours] : [this.all]) {
      if (++counted.count <= REPORTED) counted.first.push(rejection);
    }
    if (isOurs) this.tell(row, refusal);
  }

  /** For a row that only the writing has refused, and that the feed's task counts. */
  tell(row: Row | RejectedRow, refusal: Refusal): void {
    this.#write(this.ours.format.textOf(row, refusal.cause));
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
