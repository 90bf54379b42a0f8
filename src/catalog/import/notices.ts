import type { Statement } from '../../model/facts.ts';
import type { Link } from '../../model/links.ts';
import { labelOf, plainValue } from '../../model/statements.ts';
import type { ImportReport, Notice, NoticeKind } from '../types.ts';
import { type Difference, type Entry, isContradiction, type RowEdit } from './row-edit.ts';

export const REPORTED = 100;
const RETRACTABLE = 20_000;
const QUOTED_LENGTH = 80;

/** Collects what went in but deserves a look, in bounded memory. */
export class Notices {
  readonly #kept: Notice[] = [];
  readonly #counts: Partial<Record<NoticeKind, number>> = {};
  /** A later batch of the feed may state a replaced link again, so these wait until the end. */
  readonly #replacedLinks = new Map<string, Notice>();

  collect(edit: RowEdit): void {
    if (edit.before === edit.after && edit.differences === null) return;
    const contradictions = edit.differences?.filter(isContradiction) ?? [];
    if (contradictions.length > 0) {
      const entries = new Map(edit.entries.map((entry) => [entry.line, entry]));
      for (const difference of contradictions) {
        this.#add(contradiction(edit, entries.get(difference.statement.line) as Entry, difference));
      }
    }
    if (edit.before.view.links.length > 0 || this.#replacedLinks.size > 0) this.#compareLinks(edit);
  }

  report(): Pick<ImportReport, 'notices' | 'noticeCounts'> {
    for (const notice of this.#replacedLinks.values()) this.#add(notice);
    this.#replacedLinks.clear();
    return { notices: this.#kept.sort((a, b) => a.line - b.line), noticeCounts: this.#counts };
  }

  #add(notice: Notice): void {
    const count = (this.#counts[notice.kind] ?? 0) + 1;
    this.#counts[notice.kind] = count;
    if (count <= REPORTED) this.#kept.push(notice);
  }

  #compareLinks(edit: RowEdit): void {
    const standing = edit.after.view.links.filter(({ until }) => until === null);
    const standingKeys = new Set(standing.map(({ key }) => key));
    if (this.#replacedLinks.size > 0) for (const key of standingKeys) this.#replacedLinks.delete(`${edit.key}\n${key}`);
    for (const link of edit.before.view.links) {
      if (link.until !== null || standingKeys.has(link.key)) continue;
      const notice = replacedLink(edit, link, standing);
      if (this.#replacedLinks.size < RETRACTABLE) this.#replacedLinks.set(`${edit.key}\n${link.key}`, notice);
      else this.#add(notice);
    }
  }
}

function contradiction(edit: RowEdit, { row, line }: Entry, { statement, slot, rival, wins }: Difference): Notice {
  const sku = edit.after.view.sku ?? edit.key;
  const other = rival as Statement;
  const quoted = ({ values }: Statement): string =>
    `"${String(plainValue(values[slot]) ?? '(none)').slice(0, QUOTED_LENGTH)}"`;
  // A position is a line number only in the first file of a feed.
  const elsewhere = line === row.line && other.line < line ? `on line ${other.line}` : 'in another row';
  const subject = slot === 'sku' ? `${sku} is spelled` : `${labelOf(slot, statement.values[slot])} of ${sku} is`;
  const message = `${subject} ${quoted(statement)} here and ${quoted(other)} ${elsewhere}; ${quoted(wins ? statement : other)} counts`;
  return { kind: slot === 'sku' ? 'spelling' : 'contradiction', sku, file: row.file, line: row.line, message };
}

function replacedLink(edit: RowEdit, link: Link, standing: readonly Link[]): Notice {
  const sku = edit.after.view.sku ?? edit.key;
  const { row } = edit.entries[
    Math.max(
      0,
      edit.changes.findIndex(({ links }) => links.length > 0),
    )
  ] as Entry;
  const now =
    standing.length === 0 ? 'it has no successor' : `it is replaced by ${standing.map((to) => to.sku).join(', ')}`;
  const message = `${sku} was replaced by ${link.sku}; now ${now}`;
  return { kind: 'link-replaced', sku, file: row.file, line: row.line, message };
}
