/** The one source and the options that the rejected rows of a feed carry. */
import { PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import type { Place } from '../../model/rows/row.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { quote } from '../cells/cell.ts';
import { overlaid } from '../overlaid.ts';
import { normaliseOptions } from '../reading-options.ts';
import { CARRIED, type FeedLabel, labelText, parseLabel } from './feed-label.ts';
import { FEED_COLUMN } from './own-columns.ts';

export interface LabelledRow extends Place {
  /** `null` in a rejected row that carries none. */
  label: FeedLabel | null;
}

export function labelledRow(text: string, place: Place): LabelledRow {
  const label = text === '' ? null : parseLabel(text);
  if (label !== undefined) return { ...place, label };
  const message = `The ${FEED_COLUMN} ${quote(text)} cannot be read; copy it from another row, or write the rejected rows again.`;
  throw new PartlineError('FEED_UNUSABLE', message, place);
}

/** What their columns showed may differ, since each file of a feed shows its own. */
export function requireOneFeed(first: LabelledRow, other: LabelledRow): void {
  const identity = ({ label }: LabelledRow): string | null =>
    label && labelText({ ...label, source: keyOf(label.source), shown: [] });
  if (identity(first) === identity(other)) return;
  const described = ({ label }: LabelledRow): string =>
    label ? labelText({ ...label, shown: [] }) : `no ${FEED_COLUMN}`;
  const message = `This row has ${described(other)}, but ${first.file}:${first.line} has ${described(first)}; import the rejected rows of each feed by themselves.`;
  throw new PartlineError('FEED_UNUSABLE', message, other);
}

/** The given options win, field by field and column by column. Those for a file's layout are left out. */
export function overridden(carried: ReadingOptions, all: ReadingOptions): ReadingOptions {
  const given = Object.fromEntries(CARRIED.map(({ name }) => [name, all[name as keyof ReadingOptions]]));
  return normaliseOptions(overlaid(carried, given));
}
