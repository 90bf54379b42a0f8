/** The pasted list or dropped file, with how to read it. It is too long for a URL, so the tab's storage keeps it over a look at a part. */
import type { ResolvedOrder } from '../../api.ts';

export type Line = ResolvedOrder['lines'][number];

export interface Draft {
  text: string;
  /** It is read in place of the text. */
  file?: File | undefined;
  /** The reading options of the same names. */
  columns?: string | undefined;
  decimal?: string | undefined;
  sheet?: string | undefined;
  /** The sheets to choose from, once a workbook has asked. */
  sheets?: string[] | undefined;
}

const SAVED = 'partline-draft';
/** The server takes no longer list, and the storage not much more. */
const MOST_SAVED = 1_000_000;

/** The storage cannot hold a file, so a dropped one is kept only until the page is loaded again. */
let dropped: Draft | undefined;

export function savedDraft(): Draft {
  return dropped ?? JSON.parse(sessionStorage.getItem(SAVED) ?? '{"text":""}');
}

export function saveDraft(draft: Draft): void {
  dropped = draft.file && draft;
  if (!dropped && draft.text.length <= MOST_SAVED) sessionStorage.setItem(SAVED, JSON.stringify(draft));
  else sessionStorage.removeItem(SAVED);
}

/** Whether a change only mends a list: it keeps most of it, and puts in no more than a key or a word. */
export function isSameList(before: string, after: string): boolean {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return 2 * (start + end) > before.length && /^(?:\s|\S*)$/.test(after.slice(start, after.length - end));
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
