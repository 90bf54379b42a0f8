import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { z } from '@hono/zod-openapi';
import { PartlineError } from '../../index.ts';
import type { App, Context } from '../context.ts';
import { urlOfJob } from '../import-jobs.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { problemResponse } from '../problem.ts';
import { bodyOf } from '../request-body.ts';
import { ImportJob, ImportReport } from '../schemas/imports.ts';
import { FAILURE, FILE_BODY, json } from '../schemas/responses.ts';
import { flag, query, READING, repeated, text } from '../schemas/values.ts';

const OPTIONS = query({
  source: text.optional(),
  asOf: text.optional(),
  full: flag.optional(),
  force: flag.optional(),
  dryRun: flag.optional(),
  shard: text.optional(),
  wait: flag.optional().openapi({ description: 'Answer with the report, once the import has ended.' }),
  name: text.max(200).default('upload').openapi({ description: 'What messages and the feed history call the file.' }),
  format: z.enum(['csv', 'tsv', 'jsonl', 'json', 'xlsx', 'bmecat']).optional(),
  chainOrder: z.enum(['oldest-first', 'newest-first']).optional(),
  dateOrder: z.enum(['dmy', 'mdy']).optional(),
  attributes: repeated.optional(),
  ...READING,
});
const BY_ID = { params: z.object({ id: z.string() }) };

export function addImports(app: App, { imports }: Context): void {
  app.openapi(
    {
      method: 'post',
      path: '/api/imports',
      operationId: 'import',
      summary: 'Import a file as one feed',
      request: { query: OPTIONS, body: FILE_BODY },
      responses: {
        200: json('With `wait`.', ImportReport),
        202: json('A job to follow at `Location`.', ImportJob),
        ...FAILURE,
      },
    },
    async (c) => {
      const { wait, name, ...options } = c.req.valid('query');
      const { job, ended } = await imports.start(bodyOf(c.env.incoming, HTTP_LIMITS.uploadBytes), name, options);
      c.env.outgoing.setHeader('Location', urlOfJob(job));
      if (wait) await ended;
      if (wait && job.error) return problemResponse(job.error) as never;
      return wait && job.report ? c.json(job.report, 200) : c.json(job, 202);
    },
  );

  app.openapi(
    {
      method: 'get',
      path: '/api/imports/{id}',
      operationId: 'followImport',
      summary: "An import's progress, and then its report or its error",
      request: BY_ID,
      responses: { 200: json('The job.', ImportJob), ...FAILURE },
    },
    (c) => c.json(imports.find(c.req.valid('param').id).job, 200),
  );

  app.openapi(
    {
      method: 'delete',
      path: '/api/imports/{id}',
      operationId: 'cancelImport',
      summary: 'Cancel an import; sending its file again continues it',
      request: BY_ID,
      responses: { 200: json('The job, once it has ended.', ImportJob), ...FAILURE },
    },
    async (c) => {
      const { job, ended, cancel } = imports.find(c.req.valid('param').id);
      cancel();
      await ended;
      return c.json(job, 200);
    },
  );

  app.openapi(
    {
      method: 'get',
      path: '/api/imports/{id}/rejects',
      operationId: 'rejects',
      summary: 'The rejected rows with their causes, to be mended and imported',
      request: BY_ID,
      responses: { 200: { description: 'CSV for a table, else JSON Lines.' }, ...FAILURE },
    },
    async (c) => {
      const { job, rejectsPath } = imports.find(c.req.valid('param').id);
      if (!job.report) throw new PartlineError('NOT_FOUND', 'Only an import that is done has its rejected rows.');
      const isTable = ['csv', 'tsv', 'xlsx'].includes(job.report.files[0]?.format ?? '');
      const stream = (await open(rejectsPath)).createReadStream();
      return c.body(Readable.toWeb(stream) as ReadableStream, 200, {
        'Content-Type': isTable ? 'text/csv; charset=utf-8' : 'application/jsonl',
        'Content-Disposition': `attachment; filename="rejects.${isTable ? 'csv' : 'jsonl'}"`,
      });
    },
  );
}
