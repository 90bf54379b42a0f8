/** The pasted list, with how to read it. It is too long for a URL, so the tab's storage keeps it over a look at a part. */
import type { ResolvedOrder } from '../../api.ts';

export type Line = ResolvedOrder['lines'][number];

export interface Draft {
  text: string;
  /** The reading options of the same names. */
  columns?: string | undefined;
  decimal?: string | undefined;
}

const SAVED = 'partline-draft';
/** The server takes no longer list, and the storage not much more. */
const MOST_SAVED = 1_000_000;

export function savedDraft(): Draft {
  return JSON.parse(sessionStorage.getItem(SAVED) ?? '{"text":""}');
}

export function saveDraft(draft: Draft): void {
  if (draft.text.length <= MOST_SAVED) sessionStorage.setItem(SAVED, JSON.stringify(draft));
  else sessionStorage.removeItem(SAVED);
}

/** What was chosen for one list must not misread the next, which is told by its first line. */
export function retyped(draft: Draft, text: string): Draft {
  const firstLineOf = (list: string): string | undefined => list.trimStart().split('\n', 1)[0];
  return firstLineOf(text) === firstLineOf(draft.text) ? { ...draft, text } : { text };
}

/** Where a line begins and ends. Lines count from 1. */
export function spanOf(text: string, line: number): [start: number, end: number] {
  const lines = text.split('\n', line);
  const end = lines.join('\n').length;
  return [end - (lines.at(-1)?.length ?? 0), end];
}

/** The list with another number on one line, and all else as it was; `null` where the line spells its number otherwise. */
export function withNumber(
  text: string,
  order: ResolvedOrder,
  { line, cells, sku }: Line,
  number: string,
): string | null {
  const [start] = spanOf(text, line);
  const [, end] = spanOf(text, line + cells.join().split('\n').length - 1);
  const row = text.slice(start, end);
  // Another cell may hold the same text.
  const cellsBefore = cells.length > 1 ? cells.slice(0, (order.reading.sku?.column ?? 1) - 1) : [];
  const from = cellsBefore.reduce((at, cell) => Math.max(at, row.indexOf(cell, at) + cell.length), 0);
  const escaped = sku.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const whole = row.slice(from).search(new RegExp(`(?<![\\p{L}\\d])${escaped}(?![\\p{L}\\d-])`, 'u'));
  const at = whole >= 0 ? from + whole : row.indexOf(sku, from);
  if (at < 0) return null;
  const quoted = number.replaceAll('"', '""');
  const needsQuotes = cells.length > 1 && number.includes(order.delimiter);
  const written = row[at - 1] === '"' ? quoted : needsQuotes ? `"${quoted}"` : number;
  return text.slice(0, start + at) + written + text.slice(start + at + sku.length);
}
