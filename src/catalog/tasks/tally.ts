import { withShortValues } from '../../model/items/differences.ts';
import type { Contribution } from '../../model/items/facts.ts';
import { outgrown } from '../../model/rows/entry.ts';
import type { Rejection, SampleChange } from '../../model/schemas/index.ts';
import type { RecordStore } from '../../stores/store.ts';
import { NO_COUNTS, type Task, type TaskCounts } from '../journal/task-record.ts';
import { openRun } from '../runs/pages.ts';
import { chunksOf } from '../runs/run.ts';
import type { ItemUpdate } from './item-update.ts';
import { type NoticeReport, Notices } from './notices.ts';
import { A_CORRECTION, changesFrom, type Outcome, outcomeOf, ROW_RESULTS } from './outcome.ts';
import { placeOf } from './row-mark.ts';

const SAMPLES_OF_A_KIND = 5;
export const SAMPLE_LENGTH = 200;

/** What is known of a feed's rows before any is written. */
export interface RowsRead extends NoticeReport {
  rows: number;
  files: readonly string[];
}

export const NO_ROWS: RowsRead = { rows: 0, files: [], notices: [], noticeCounts: {} };

/** Adds a task's outcomes up to the counts, samples and notices of its report. */
export class Tally {
  readonly counts: TaskCounts = { ...NO_COUNTS };
  readonly notices: Notices;
  /** The rows that would have made their item too large, by their position in the feed. */
  readonly refused = new Map<number, Rejection>();
  readonly #outrankedBy = new Map<number, number>();
  readonly #samples: Record<SampleChange['kind'], SampleChange[]> = {
    created: [],
    updated: [],
    linked: [],
    delisted: [],
    removed: [],
  };
  readonly #files: readonly string[];
  /** For each row of the feed: the place of its result in `ROW_RESULTS`, and the feed that has outranked it. */
  readonly #results: Uint8Array;
  readonly #outrankers: Uint32Array;
  readonly #isWhole: boolean;

  /** A tally of one shard is not whole. It counts a row only at the row's own SKU, so that no two shards count it. */
  constructor(rowsRead: RowsRead, isWhole: boolean) {
    this.notices = new Notices(rowsRead);
    this.#files = rowsRead.files;
    this.#results = new Uint8Array(rowsRead.rows);
    this.#outrankers = new Uint32Array(rowsRead.rows);
    this.#isWhole = isWhole;
  }

  static withoutRows(): Tally {
    return new Tally(NO_ROWS, true);
  }

  /** From the stored outcomes of those shares that are done. */
  static async ofShares(
    store: RecordStore,
    shares: Task['shares'],
    rowsRead: RowsRead,
    isWhole: boolean,
  ): Promise<Tally> {
    const tally = new Tally(rowsRead, isWhole);
    for (const share of shares) {
      if (!share?.outcomes) continue;
      tally.counts.written += share.counts.written;
      tally.counts.requests += share.counts.requests;
      for await (const pairs of chunksOf(await openRun(store, share.outcomes))) {
        for (const { text } of pairs) tally.#add(JSON.parse(text));
      }
    }
    return tally;
  }

  /** Returns the outcome, where there is anything to keep. */
  count(update: ItemUpdate): Outcome | null {
    const outcome = outcomeOf(update);
    const { receipt } = outcome;
    if (receipt) this.counts.written++;
    if (!receipt?.kind && outcome.rows.length === 0 && !outcome.remark) return null;
    if (receipt?.kind && !receipt.changes && this.#samples[receipt.kind].length < SAMPLES_OF_A_KIND) {
      outcome.receipt = { ...receipt, changes: changesFrom(update.work.own as Contribution) };
    }
    this.#add(outcome);
    return outcome;
  }

  samples(): SampleChange[] {
    return Object.values(this.#samples).flat();
  }

  /** The feeds that rows have lost to, with how many, most first. */
  outrankers(): [feed: number, rows: number][] {
    const feeds = [...this.#outrankedBy].filter(([feed, rows]) => feed !== A_CORRECTION && rows > 0);
    return feeds.sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  }

  /** How many rows have lost to a correction. */
  corrected(): number {
    return this.#outrankedBy.get(A_CORRECTION) ?? 0;
  }

  #add({ sku, receipt, rows, remark }: Outcome): void {
    for (const [mark, result, by = 0] of rows) {
      const [position, , , isLinkOnly] = mark;
      const earlier = this.#results[position] as number;
      if ((isLinkOnly && !this.#isWhole) || ROW_RESULTS.indexOf(result) <= earlier) continue;
      this.#countRow(ROW_RESULTS[earlier] ?? 'unchanged', this.#outrankers[position] as number, -1);
      this.#countRow(result, by, 1);
      this.#results[position] = ROW_RESULTS.indexOf(result);
      if (result === 'outranked') this.#outrankers[position] = by;
      if (result === 'refused')
        this.refused.set(position, { ...placeOf(mark, this.#files), sku, cause: outgrown(sku) });
    }
    if (remark) this.notices.add({ kind: remark[0], sku, ...placeOf(remark[2], this.#files), message: remark[1] });
    if (!receipt?.kind) return;
    const { kind, changes, replaced = [], overruled = 0 } = receipt;
    this.counts.overruled += overruled;
    if (kind === 'delisted' || kind === 'removed') this.counts[kind]++;
    if (kind !== 'removed' && changes?.length !== 0) this.counts.changed++;
    const mark = rows[0]?.[0];
    for (const message of mark ? replaced : []) {
      this.notices.add({ kind: 'link-replaced', sku, ...placeOf(mark as Outcome['rows'][0][0], this.#files), message });
    }
    if (changes && this.#samples[kind].length < SAMPLES_OF_A_KIND) {
      const fields = changes.map((change) => withShortValues(change, SAMPLE_LENGTH));
      this.#samples[kind].push({ kind, sku, fields });
    }
  }

  #countRow(result: (typeof ROW_RESULTS)[number], by: number, amount: number): void {
    if (result !== 'unchanged') this.counts[result] += amount;
    if (result === 'outranked') this.#outrankedBy.set(by, (this.#outrankedBy.get(by) ?? 0) + amount);
  }
}
