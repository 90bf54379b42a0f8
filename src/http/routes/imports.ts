import { z } from '@hono/zod-openapi';
import { PartlineError } from '../../index.ts';
import { ImportOptions, ImportReport, RejectsOptions } from '../../model/schemas/index.ts';
import { text, toggle } from '../../model/schemas/option-kinds.ts';
import type { App, Context } from '../context.ts';
import { DOWNLOAD, download, rejectsName } from '../download.ts';
import { urlOfJob } from '../import-jobs.ts';
import { holdsRejects, readRejects } from '../job-rejects.ts';
import { query } from '../parameters.ts';
import { problemResponse } from '../problem.ts';
import { requireNoBody } from '../request-body.ts';
import { FAILURE, FILE_BODY, ImportJob, json } from '../responses.ts';
import { mayChangeSources } from '../roles.ts';
import { filesOf } from '../uploads.ts';

const name = text('name', 'what messages and the feed history call a file that is the body (default: upload)');
const OPTIONS = query({
  wait: toggle('answer with the report, once the import has ended'),
  name,
  upload: text('id', 'import these files, which were sent before, in place of a body'),
  ...ImportOptions.shape,
});
const FORM = {
  schema: { type: 'object', properties: { file: { type: 'array', items: { type: 'string', format: 'binary' } } } },
} as const;
const UPLOAD = { ...FILE_BODY, content: { ...FILE_BODY.content, 'multipart/form-data': FORM } };
const BY_ID = { params: z.object({ id: z.string() }) };

export function addImports(app: App, { imports, uploads }: Context): void {
  app.openapi(
    {
      method: 'post',
      path: '/api/uploads',
      operationId: 'upload',
      summary: 'Keep a file, or the files of a form, for imports by the same token',
      request: { query: query({ name }), body: UPLOAD },
      responses: { 200: json('What `upload` takes.', BY_ID.params), ...FAILURE },
    },
    async (c) => {
      const files = filesOf(c.env.incoming, c.req.valid('query').name ?? 'upload');
      return c.json({ id: await uploads.add(files, c.var.by) }, 200);
    },
  );

  app.openapi(
    {
      method: 'delete',
      path: '/api/uploads/{id}',
      operationId: 'removeUpload',
      summary: 'Remove an upload; an import of it that has begun goes on',
      request: BY_ID,
      responses: { 200: json('The id that it had.', BY_ID.params), ...FAILURE },
    },
    async (c) => {
      const { id } = c.req.valid('param');
      await uploads.remove(id, c.var.by);
      return c.json({ id }, 200);
    },
  );

  app.openapi(
    {
      method: 'post',
      path: '/api/imports',
      operationId: 'import',
      summary: 'Import a file, or the files of a form, as one feed',
      request: { query: OPTIONS, body: { ...UPLOAD, required: false } },
      responses: {
        200: json('With `wait`.', ImportReport),
        202: json('A job to follow at `Location`.', ImportJob),
        ...FAILURE,
      },
    },
    async (c) => {
      const { wait, name = 'upload', upload, ...options } = c.req.valid('query');
      const signed = { ...options, by: c.var.by, answersOnly: !mayChangeSources(c.var.caller?.role) };
      if (upload !== undefined) await requireNoBody(c.env.incoming, '?upload=…&source=acme');
      const files = upload === undefined ? filesOf(c.env.incoming, name) : () => uploads.lend(upload, c.var.by);
      const { job, ended } = await imports.start(files, signed);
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
      request: { ...BY_ID, query: query(RejectsOptions.shape) },
      responses: { 200: DOWNLOAD, ...FAILURE },
    },
    async (c) => {
      const { job, rejectsPath } = imports.find(c.req.valid('param').id);
      // A failed import may have rejected rows too, from before the point at which its file broke off.
      if (!job.report && !(job.error && holdsRejects(rejectsPath)))
        throw new PartlineError('NOT_FOUND', 'The import has not ended, or has read no rows.');
      const { file = 1 } = c.req.valid('query');
      return (await download(rejectsName(file), readRejects(rejectsPath, file), c.env.outgoing)) as never;
    },
  );
}
