import { z } from '@hono/zod-openapi';
import { ArchiveOptions, ArchiveReport, RestoreReport } from '../../model/schemas/index.ts';
import type { App, Context } from '../context.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { body, NO_QUERY } from '../parameters.ts';
import { FAILURE, json, jsonBody } from '../responses.ts';

const SKUS = z
  .array(z.string('must hold texts'), `must be a list of up to ${HTTP_LIMITS.batch}`)
  .max(HTTP_LIMITS.batch);

export function addArchive(app: App, { catalog, background }: Context): void {
  app.openapi(
    {
      method: 'post',
      path: '/api/archive',
      operationId: 'archive',
      summary: 'Move old discontinued products without stock out of lists',
      request: { query: NO_QUERY, body: jsonBody(body(ArchiveOptions.shape)) },
      responses: { 200: json('What was moved.', ArchiveReport), ...FAILURE },
    },
    async (c) => c.json(await background.run('archive', c.req.valid('json')), 200),
  );

  app.openapi(
    {
      method: 'post',
      path: '/api/restore',
      operationId: 'restore',
      summary: 'Bring products back from the archive',
      request: { query: NO_QUERY, body: jsonBody(body({ skus: SKUS })) },
      responses: { 200: json('Which came back.', RestoreReport), ...FAILURE },
    },
    async (c) => c.json(await catalog.restore(c.req.valid('json').skus), 200),
  );
}
