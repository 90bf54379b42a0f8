/** The shapes of requests' bodies and of answers, beyond the library's own. */
import { z } from 'zod';
import {
  Change,
  CorrectionSummary,
  ImportProgress,
  ImportReport,
  Match,
  Page,
  Preview,
} from '../model/schemas/index.ts';
import { ProblemDocument } from './problem.ts';

export const ImportJob = z
  .object({
    id: z.string(),
    state: z.enum(['waiting', 'running', 'done', 'failed']),
    progress: ImportProgress.nullable(),
    preview: Preview.nullable().describe('How the files are read, once they are open.'),
    feed: z.int().nullable().describe('Its feed, once it has one. Until then none of its rows has gone in.'),
    report: z.union([ImportReport, z.null()]),
    error: z.union([ProblemDocument, z.null()]),
  })
  .meta({ id: 'ImportJob' });
export type ImportJob = z.infer<typeof ImportJob>;

export const MatchPage = Page.extend({ products: z.array(Match) });
export type MatchPage = z.infer<typeof MatchPage>;

export const ChangePage = z.object({
  changes: z.array(Change),
  more: z.boolean(),
  total: z.int().optional().describe('With `count`.'),
});
export type ChangePage = z.infer<typeof ChangePage>;

export const CorrectionPage = z.object({
  corrections: z.array(CorrectionSummary),
  more: z.boolean(),
  counts: z.record(CorrectionSummary.shape.state, z.int()).describe('Of all pages.'),
});
export type CorrectionPage = z.infer<typeof CorrectionPage>;

interface Json<Schema> {
  content: { 'application/json': { schema: Schema } };
}

export const FAILURE = {
  default: { description: 'A failure.', content: { 'application/problem+json': { schema: ProblemDocument } } },
};

export const FILE_BODY = {
  required: true,
  content: { 'application/octet-stream': { schema: { type: 'string', format: 'binary' } } },
} as const;

export function json<Schema>(description: string, schema: Schema): Json<Schema> & { description: string } {
  return { description, content: { 'application/json': { schema } } };
}

export function jsonBody<Schema>(schema: Schema): Json<Schema> & { required: true } {
  return { required: true, content: { 'application/json': { schema } } };
}
