import { z } from '@hono/zod-openapi';
import { ProblemDocument } from './responses.ts';

const optionalText = z.string().nullable();
const place = { file: z.string(), line: z.int() };
const counts = {
  rows: z.int(),
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  rejected: z.int(),
  delisted: z.int(),
};
const heading = { feed: z.int(), source: z.string(), asOf: z.string(), full: z.boolean() };
const noticeKind = z.enum(['contradiction', 'spelling', 'link-replaced']);

const FileReading = z.object({
  file: z.string(),
  format: z.string(),
  encoding: z.string().optional(),
  columns: z.array(z.object({ column: z.string(), field: z.string() })),
  pricesNotValid: z.int().optional(),
});

const SampleChange = z.object({
  kind: z.enum(['created', 'updated', 'linked', 'delisted']),
  sku: z.string(),
  fields: z.array(z.object({ field: z.string(), from: optionalText, to: optionalText })),
});

export const ImportReport = z
  .object({
    ...counts,
    ...heading,
    held: z.boolean(),
    guard: z.object({ affected: z.int(), total: z.int() }).nullable(),
    run: z.enum(['first', 'continued', 'repeated']),
    waitingFor: z.array(z.string()),
    missingUpdates: z.array(z.object({ from: z.int(), to: z.int() })),
    usage: z
      .object({ requests: z.int(), writeRequests: z.int(), entitiesRead: z.int(), entitiesWritten: z.int() })
      .nullable(),
    files: z.array(FileReading).readonly(),
    sampleLink: z.object({ old: z.string(), new: z.string() }).nullable(),
    dryRun: z.boolean(),
    changes: z.array(SampleChange),
    rejectsFiles: z.array(z.string()).openapi({ description: 'The URL of the rejected rows, where there are any.' }),
    rejections: z.array(z.object({ ...place, sku: optionalText, cause: z.string() })),
    notices: z.array(z.object({ ...place, kind: noticeKind, sku: z.string(), message: z.string() })),
    noticeCounts: z.partialRecord(noticeKind, z.int()),
  })
  .openapi('ImportReport');

export const ImportJob = z
  .object({
    id: z.string(),
    state: z.enum(['waiting', 'running', 'done', 'failed']),
    progress: z
      .object({ phase: z.enum(['sorting', 'rows', 'delisting']), rows: z.int(), fraction: z.number() })
      .nullable(),
    report: z.union([ImportReport, z.null()]),
    error: z.union([ProblemDocument, z.null()]),
  })
  .openapi('ImportJob');

export const FeedSummary = z
  .object({
    ...heading,
    ...counts,
    state: z.enum(['unfinished', 'held', 'finished']),
    files: z.array(z.string()),
    startedAt: z.string(),
    finishedAt: optionalText,
    requests: z.int(),
  })
  .openapi('FeedSummary');
