/** What the calls about an inbox take and give. */
import { z } from 'zod';
import { ImportReport } from './feeds.ts';
import { callback, whole } from './option-kinds.ts';
import { Cancellable, ImportOptions, Preview, Signed } from './options.ts';
import { textOrNull } from './products.ts';
import { ChoiceOptions, Question } from './reading.ts';

/** Each is also the name of a folder below a source's own. */
export const INBOX_FOLDERS = ['done', 'waiting', 'failed', 'discarded', 'outdated'] as const;
export type InboxFolder = (typeof INBOX_FOLDERS)[number];

export const InboxFile = z
  .object({
    file: z.string().describe('Where it lies now, from the inbox down. Calls name it by this.'),
    name: z.string(),
    source: textOrNull.describe("`null` for a file that lies in no source's folder."),
    outcome: z
      .enum([...INBOX_FOLDERS, 'arriving', 'stuck', 'ignored'])
      .describe('The last three leave it where it is. The others name the folder that it was moved to.'),
    asOf: textOrNull.describe('Its date, once it has been read.'),
    feed: z.int().nullable().describe('Its feed, where it has one. A file may wait without a held feed.'),
    message: z.string(),
    option: z.string().optional().describe('The option that would settle it.'),
    questions: z.array(Question),
    guard: ImportReport.shape.guard,
    rejected: z.int(),
    rejectsFiles: z.array(z.string()).describe('Where its rejected rows were written, from the inbox down.'),
  })
  .meta({ id: 'InboxFile' });
export type InboxFile = z.infer<typeof InboxFile>;

export const InboxOptions = Cancellable.extend({
  settle: whole(0, 3600, 'take a file once it has not changed for so many seconds (default: 5)'),
  onFile: callback<InboxFile>(),
});
export type InboxOptions = z.input<typeof InboxOptions>;

export const AnswerOptions = Signed.extend({
  ...ImportOptions.pick({
    asOf: true,
    full: true,
    force: true,
    save: true,
    ignoreSaved: true,
    dryRun: true,
    answersOnly: true,
  }).shape,
  ...ChoiceOptions.shape,
});
export type AnswerOptions = z.input<typeof AnswerOptions>;

export const InboxAnswer = z
  .object({
    file: InboxFile.describe('It is still `waiting` after a dry run, and where the report is `held`.'),
    report: ImportReport,
    preview: Preview,
    others: z.array(InboxFile).describe("The source's other waiting files that the answer has settled."),
  })
  .meta({ id: 'InboxAnswer' });
export type InboxAnswer = z.infer<typeof InboxAnswer>;
