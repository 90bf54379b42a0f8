/** What the calls about sources and corrections give. */

import { z } from 'zod';
import { CorrectionSummary } from './answers.ts';
import { Change, changes, FeedSummary, FileReading, written } from './feeds.ts';
import { by, SOURCE_KINDS } from './products.ts';
import { ReadingOptions, SENDS } from './reading.ts';

const SavedOptions = z.object({
  columns: z.array(z.string()).describe('The start of the header that they are for.'),
  options: ReadingOptions,
});
export type SavedOptions = z.infer<typeof SavedOptions>;

const Pin = z.object({
  tables: z.array(z.object({ sheet: z.string().optional(), columns: FileReading.shape.columns })),
  options: ReadingOptions.describe('The answers.'),
});

export const Source = z
  .object({
    source: z.string(),
    kind: z.enum(SOURCE_KINDS).nullable().describe('`null` until somebody says.'),
    rank: z.int(),
    sends: z.enum(SENDS).nullable().describe('What its files are. `null` until somebody says.'),
    likelySends: z
      .enum(SENDS)
      .nullable()
      .describe('`sends`, or else what its last feed was, other than rejected rows and BMEcat.'),
    by,
    at: z.string().nullable().describe('When it was last changed. Its feeds do not count as changes.'),
    products: z.int().describe('How many `list` gives for it.'),
    lastFeed: z.union([FeedSummary, z.null()]).describe('The one with the latest time, of those that are in.'),
    expectEvery: z.string().nullable(),
    overdue: z.boolean(),
    savedOptions: z.array(SavedOptions),
    pins: z.array(Pin).describe('How each kind of its files was read, and will be.'),
    similarSources: z.array(z.string()).describe('Older sources whose names are nearly the same.'),
    unfinished: z.boolean().describe('A change of its rank or kind, or its removal, is under way or was interrupted.'),
  })
  .meta({ id: 'Source' });
export type Source = z.infer<typeof Source>;

const updated = z.int().describe('SKUs that now show something else.');

export const SourceReport = Source.extend({ updated, changes }).meta({ id: 'SourceReport' });
export type SourceReport = z.infer<typeof SourceReport>;

export const RemovalReport = z
  .object({
    source: z.string(),
    dryRun: z.boolean(),
    removed: z.int().describe('Products that only this source had made.'),
    updated,
    written,
    changes,
  })
  .meta({ id: 'RemovalReport' });
export type RemovalReport = z.infer<typeof RemovalReport>;

export const CorrectionReport = z
  .object({
    sku: z.string(),
    changes: z.array(Change).describe('Where `from` equals `to`, the field was only pinned or let go.'),
    corrections: z.array(CorrectionSummary).describe('All that the numbers in `changes` now have.'),
    loops: z.array(z.array(z.string())).describe('The members of each loop that changed links now lead into.'),
    notCarried: z.array(z.string()).describe('The successors that were set and are no products.'),
    collides: z.boolean().describe('The number stands for two parts, still or again.'),
  })
  .meta({ id: 'CorrectionReport' });
export type CorrectionReport = z.infer<typeof CorrectionReport>;
