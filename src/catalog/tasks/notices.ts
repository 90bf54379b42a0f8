import type { ImportReport, Notice } from '../../model/schemas/index.ts';

/** How many rejected rows a report holds, and how many notices of each kind. */
export const REPORTED = 100;

export type NoticeReport = Pick<ImportReport, 'notices' | 'noticeCounts'>;

/** Collects what went in but deserves a look, in bounded memory. */
export class Notices {
  readonly #kept: Notice[];
  readonly #counts: NoticeReport['noticeCounts'];

  constructor(earlier?: NoticeReport) {
    this.#kept = [...(earlier?.notices ?? [])];
    this.#counts = { ...earlier?.noticeCounts };
  }

  add(notice: Notice): void {
    const count = (this.#counts[notice.kind] ?? 0) + 1;
    this.#counts[notice.kind] = count;
    if (count <= REPORTED) this.#kept.push(notice);
  }

  report(): NoticeReport {
    return { notices: this.#kept.toSorted((a, b) => a.line - b.line), noticeCounts: this.#counts };
  }
}
