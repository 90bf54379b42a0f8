import { z } from '@hono/zod-openapi';
import { CHAIN_ORDERS, FEED_STATES, FORMATS } from '../../index.ts';
import { ProblemDocument } from './responses.ts';

const optionalText = z.string().nullable();
const place = { file: z.string(), line: z.int() };
const counts = {
  rows: z.int(),
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  outranked: z.int(),
  rejected: z.int(),
  delisted: z.int(),
  written: z.int(),
};
const heading = { feed: z.int(), source: z.string(), asOf: z.string(), full: z.boolean() };
const noticeKind = z.enum(['contradiction', 'spelling', 'self-link', 'link-replaced']);
const fieldChange = { field: z.string(), from: optionalText, to: optionalText };

const FileReading = z.object({
  file: z.string(),
  format: z.string(),
  encoding: z.string().optional(),
  columns: z.array(z.object({ column: z.string(), field: z.string() })),
  pricesNotValid: z.int().optional(),
});

const SampleChange = z.object({
  kind: z.enum(['created', 'updated', 'linked', 'delisted', 'removed']),
  sku: z.string(),
  fields: z.array(z.object(fieldChange)),
});

const Change = z.object({ sku: z.string(), ...fieldChange }).openapi('Change');

const Objection = z.object({
  kind: z.enum(['drop', 'stock', 'links', 'price']),
  warehouse: optionalText,
  affected: z.int(),
  total: z.int(),
  examples: z.array(Change),
  message: z.string().openapi({ description: 'It follows "The feed would".' }),
});

export const ImportReport = z
  .object({
    ...counts,
    ...heading,
    held: z.boolean(),
    guard: z.object({ affected: z.int(), total: z.int(), reasons: z.array(Objection) }).nullable(),
    run: z.enum(['first', 'continued', 'repeated']),
    replaces: z.int().nullable(),
    outrankedBy: z.array(z.object({ ...heading, rows: z.int() })),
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
      .object({ phase: z.enum(['sorting', 'checking', 'rows']), rows: z.int(), fraction: z.number() })
      .nullable(),
    report: z.union([ImportReport, z.null()]),
    error: z.union([ProblemDocument, z.null()]),
  })
  .openapi('ImportJob');

export const FeedSummary = z
  .object({
    ...heading,
    ...counts,
    state: z.enum(FEED_STATES),
    files: z.array(z.string()),
    startedAt: z.string(),
    finishedAt: optionalText,
    undoUntil: optionalText,
    requests: z.int(),
  })
  .openapi('FeedSummary');

const names = z.array(z.string()).readonly();
const byField = z.record(z.string(), z.string());

const ReadingOptions = z
  .object({
    format: z.enum(FORMATS),
    sheet: z.string(),
    encoding: z.string(),
    chainOrder: z.enum(CHAIN_ORDERS),
    map: byField,
    columns: names,
    extract: byField,
    ignore: names,
    attributes: names,
    prefix: z.string(),
    decimal: z.enum(['point', 'comma']),
    dateOrder: z.enum(['dmy', 'mdy']),
  })
  .partial();

export const FeedDetails = z
  .object({ ...FeedSummary.shape, options: ReadingOptions.nullable(), report: z.union([ImportReport, z.null()]) })
  .openapi('FeedDetails', { description: '`options` and `report` are null once the feed is no longer kept.' });

export const UndoReport = z
  .object({
    ...heading,
    state: z.enum(FEED_STATES),
    dryRun: z.boolean(),
    removed: z.int(),
    updated: z.int(),
    written: z.int(),
    changes: z.array(SampleChange),
  })
  .openapi('UndoReport');

export const ChangePage = z.object({ changes: z.array(Change), more: z.boolean() });

export const PastChange = z
  .object({ ...Change.shape, feed: z.int(), source: z.string(), asOf: z.string(), undo: z.boolean() })
  .openapi('PastChange');
