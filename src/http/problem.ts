/** The one place where errors become responses, as RFC 9457 problem documents. */

import { STATUS_CODES } from 'node:http';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { type ErrorCode, PartlineError } from '../index.ts';
import { ColumnSample, Question, SheetSample } from '../model/schemas/index.ts';

export type ProblemCode = ErrorCode | 'UNAUTHORIZED' | 'WRONG_METHOD' | 'STALLED' | 'BUSY' | 'STOPPING' | 'INTERNAL';

/** A failure that only a server has. */
export class Refusal extends Error {
  readonly code: ProblemCode;

  constructor(code: ProblemCode, message: string) {
    super(message);
    this.code = code;
  }
}

export const STATUSES: Record<ProblemCode, number> = {
  INVALID_OPTION: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  WRONG_METHOD: 405,
  STALLED: 408,
  ABORTED: 409,
  FEED_CLOSED: 409,
  SEQUENCE_EXHAUSTED: 409,
  STORE_NOT_EMPTY: 409,
  CURSOR_EXPIRED: 410,
  LIMIT_EXCEEDED: 413,
  FEED_AMBIGUOUS: 422,
  FEED_BROKEN: 422,
  FEED_UNUSABLE: 422,
  FILE_UNREADABLE: 422,
  BUSY: 429,
  FILE_UNWRITABLE: 500,
  INTERNAL: 500,
  STORE_DAMAGED: 500,
  STORE_FOREIGN: 500,
  STORE_TOO_NEW: 500,
  STORE_TOO_OLD: 500,
  ARCHIVE_UNAVAILABLE: 503,
  CONTENTION: 503,
  RECEIVER_UNAVAILABLE: 503,
  STOPPING: 503,
  STORE_MISSING: 503,
  STORE_UNAVAILABLE: 503,
};

const CODES = Object.entries(STATUSES).map(([code, status]) => `${code} is ${status}`);

export const ProblemDocument = z
  .object({
    type: z.literal('about:blank'),
    title: z.string(),
    status: z.int(),
    code: z
      .enum(Object.keys(STATUSES) as ProblemCode[])
      .describe(`Stable: programs may branch on it. ${CODES.join(', ')}.`),
    detail: z.string(),
    file: z.string().optional(),
    line: z.int().optional(),
    option: z.string().optional().describe('The parameter that settles it.'),
    columns: z.array(ColumnSample).optional().describe('Where `map` settles it: the columns to choose from.'),
    sheets: z.array(SheetSample).optional().describe('Where a workbook cannot be opened: the sheets to choose from.'),
    questions: z.array(Question).optional().describe('With `FEED_AMBIGUOUS`: all that the files leave in doubt.'),
  })
  .meta({ id: 'ProblemDocument' });
export type ProblemDocument = z.infer<typeof ProblemDocument>;

export type Log = (message: string) => void;

/** The server's own failures name its paths and hosts, so they go to its log and the caller gets only their code. */
export function problemOf(error: unknown, log: Log): ProblemDocument {
  if (error instanceof HTTPException && error.status < 500) {
    const detail = error.status === 415 ? 'Send the body as application/json.' : `${error.message}.`;
    return documentOf(error.status, 'INVALID_OPTION', detail);
  }
  const isKnown = error instanceof PartlineError || error instanceof Refusal;
  const code = isKnown ? error.code : 'INTERNAL';
  const status = STATUSES[code];
  if (error instanceof Refusal || (isKnown && status < 500)) {
    const { file, line, option, columns, sheets, questions } = error as Partial<PartlineError>;
    return { ...documentOf(status, code, error.message), file, line, option, columns, sheets, questions };
  }
  log(error instanceof Error ? error.message : String(error));
  return documentOf(status, code, 'The server could not do this; its log has the cause.');
}

export function problemResponse(problem: ProblemDocument): Response {
  const headers: Record<string, string> = { 'Content-Type': 'application/problem+json' };
  if (problem.status === 401) headers['WWW-Authenticate'] = 'Bearer';
  if (problem.status === 408) headers.Connection = 'close';
  return new Response(JSON.stringify(problem), { status: problem.status, headers });
}

function documentOf(status: number, code: ProblemCode, detail: string): ProblemDocument {
  return { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, code, detail };
}
