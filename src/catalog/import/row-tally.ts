import type { RejectsFile } from '../../feeds/own/rejects-file.ts';
import type { ImportOptions, ImportReport, Rejection } from '../types.ts';
import type { Batch } from './batch.ts';
import { Notices, REPORTED } from './notices.ts';
import { assignOutcomes } from './outcomes.ts';
import type { Entry } from './row-edit.ts';
import { Samples } from './samples.ts';

type RowReport = Pick<
  ImportReport,
  | 'rows'
  | 'created'
  | 'updated'
  | 'unchanged'
  | 'rejected'
  | 'sampleLink'
  | 'changes'
  | 'rejections'
  | 'notices'
  | 'noticeCounts'
>;

const VERDICTS = ['unchanged', 'updated', 'created', 'rejected'];

/** What became of a feed's rows. */
export class RowTally {
  readonly samples = new Samples();
  readonly #rejects: RejectsFile | null;
  readonly #counts = { rows: 0, created: 0, updated: 0, unchanged: 0, rejected: 0 };
  readonly #rejections: Rejection[] = [];
  readonly #notices = new Notices();
  readonly #onRejected: ImportOptions['onRejected'];
  #sampleLink: ImportReport['sampleLink'] = null;

  constructor(onRejected: ImportOptions['onRejected'], rejects: RejectsFile | null) {
    this.#rejects = rejects;
    this.#onRejected = onRejected;
  }

  get rows(): number {
    return this.#counts.rows;
  }

  get rowCounts(): [created: number, updated: number, unchanged: number, rejected: number] {
    const { created, updated, unchanged, rejected } = this.#counts;
    return [created, updated, unchanged, rejected];
  }

  addWritten(batch: Batch): void {
    for (const edit of batch.edits.values()) {
      if (assignOutcomes(edit)) this.samples.add(edit.before, edit.after);
      this.#notices.collect(edit);
    }
    this.add(batch);
  }

  add({ entries }: Batch): void {
    for (const entry of entries) {
      if (!this.#count(entry)) continue;
      const { row, rejection } = entry;
      if (rejection !== null) {
        this.#rejects?.add(row, rejection);
        this.#reject({ file: row.file, line: row.line, sku: row.sku, cause: rejection });
        continue;
      }
      const link = this.#sampleLink === null && 'links' in row ? row.links.find((link) => link.new) : undefined;
      if (link?.new) this.#sampleLink = { old: link.old, new: link.new };
    }
  }

  report(): RowReport {
    return {
      ...this.#counts,
      sampleLink: this.#sampleLink,
      changes: this.samples.all(),
      rejections: this.#rejections,
      ...this.#notices.report(),
    };
  }

  /** False for the second part of a row, unless that did more than the first. */
  #count({ outcome, rejection, split }: Entry): boolean {
    const verdict = rejection === null ? outcome : 'rejected';
    const earlier = split?.countedAs;
    if (earlier && VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(earlier)) return false;
    if (earlier) this.#counts[earlier]--;
    else this.#counts.rows++;
    this.#counts[verdict]++;
    if (split) split.countedAs = verdict;
    return true;
  }

  #reject(rejection: Rejection): void {
    if (this.#counts.rejected <= REPORTED) this.#rejections.push(rejection);
    this.#onRejected?.(rejection);
  }
}
