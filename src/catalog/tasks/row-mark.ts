import type { Slot } from '../../model/items/facts.ts';
import type { Place } from '../../model/rows/row.ts';

/**
 * A row behind an entry, for the report. A tuple, since a run holds one for every row.
 *
 * `position` counts rows through the whole feed, and `file` its files. A row is a *guest* at the SKUs that it only
 * states links for. `slots` are what the row is behind, where the entry comes from several.
 */
export type RowMark = [position: number, lineOffset: number, file: number, isLinkOnly: 0 | 1, slots?: Slot[]];

export function placeOf([position, lineOffset, file]: RowMark, files: readonly string[]): Place {
  return { file: files[file] ?? '', line: position + lineOffset };
}
