import { open } from 'node:fs/promises';
import { z } from '@hono/zod-openapi';
import { CHAIN_ORDERS, FORMATS, PartlineError } from '../../index.ts';
import type { App, Context } from '../context.ts';
import { urlOfJob } from '../import-jobs.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { problemResponse } from '../problem.ts';
import { REJECTS, rejectsDownload } from '../rejects-download.ts';
import { feedOf } from '../request-body.ts';
import { ImportJob, ImportReport } from '../schemas/imports.ts';
import { FAILURE, FILE_BODY, json } from '../schemas/responses.ts';
import { flag, query, READING, repeated, text } from '../schemas/values.ts';

const OPTIONS = query({
  source: text.optional().openapi({ description: 'Who sent the feed.' }),
  asOf: text
    .optional()
    .openapi({ description: 'When the feed was true, in ISO 8601; else the date in the file, else now.' }),
  full: flag.optional().openapi({ description: 'The feed is all that its source carries; what it lacks is dropped.' }),
  force: flag.optional().openapi({ description: 'Import a feed that the guard would hold.' }),
  dryRun: flag.optional().openapi({ description: 'Give the report, and write nothing.' }),
  shard: text.optional().openapi({ description: '`i/n`: write only this share of the SKUs.' }),
  wait: flag.optional().openapi({ description: 'Answer with the report, once the import has ended.' }),
  name: text.max(200).default('upload').openapi({ description: 'What messages and the feed history call the file.' }),
  format: z.enum(FORMATS).optional(),
  chainOrder: z.enum(CHAIN_ORDERS).optional(),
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
      const { job, ended } = await imports.start(feedOf(c.env.incoming, HTTP_LIMITS.uploadBytes), name, options);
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
      summary: 'Cancel an import; one that has begun to write is left as an unfinished feed',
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
      responses: { 200: REJECTS, ...FAILURE },
    },
    async (c) => {
      const { job, rejectsPath } = imports.find(c.req.valid('param').id);
      // A file that broke off has them too, for the rows before the break.
      const file = job.report || job.error ? await open(rejectsPath).catch(() => null) : null;
      if (!file) throw new PartlineError('NOT_FOUND', 'The import has not ended, or has read no rows.');
      return (await rejectsDownload(file.createReadStream({ encoding: 'utf8' }), c.env.outgoing)) as never;
    },
  );
}
