import type { Slot } from '../../model/items/facts.ts';
import type { Place } from '../../model/rows/row.ts';

/**
 * Which row an entry came from, for the report. It is a tuple, since a run holds one for every row.
 *
 * `position` counts rows through the whole feed, and `lineOffset` added to it gives the line in file number `file`.
 * `isLinkOnly` is set at a SKU that the row only states a link for. Where an entry comes from several rows, `slots` says
 * which of its values this one gave.
 */
export type RowMark = [position: number, lineOffset: number, file: number, isLinkOnly: 0 | 1, slots?: Slot[]];

export function placeOf([position, lineOffset, file]: RowMark, files: readonly string[]): Place {
  return { file: files[file] ?? '', line: position + lineOffset };
}
