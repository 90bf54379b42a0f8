import { z } from '@hono/zod-openapi';
import { STATUSES } from '../problem.ts';

const CODES = Object.entries(STATUSES)
  .map(([code, status]) => `${code} is ${status}`)
  .join(', ');

export const ProblemDocument = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(STATUSES)).openapi({ description: `Stable: programs may branch on it. ${CODES}.` }),
    detail: z.string(),
    file: z.string().optional(),
    line: z.int().optional(),
  })
  .openapi('ProblemDocument');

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
