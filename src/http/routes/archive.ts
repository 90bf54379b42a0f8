import { z } from '@hono/zod-openapi';
import type { App, Context } from '../context.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { FAILURE, json, jsonBody } from '../schemas/responses.ts';
import { NO_QUERY, text } from '../schemas/values.ts';

const skus = z.array(z.string());
/** Without `to`: no request may name a store. */
const OPTIONS = z.strictObject({ before: text.optional(), olderThan: text.optional(), dryRun: z.boolean().optional() });
const ArchiveReport = z.object({ archived: z.int(), before: z.string(), dryRun: z.boolean(), sample: skus });

export function addArchive(app: App, { catalog, background }: Context): void {
  app.openapi(
    {
      method: 'post',
      path: '/api/archive',
      operationId: 'archive',
      summary: 'Move old discontinued products without stock out of lists',
      request: { query: NO_QUERY, body: jsonBody(OPTIONS) },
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
      request: { query: NO_QUERY, body: jsonBody(z.strictObject({ skus: skus.max(HTTP_LIMITS.batch) })) },
      responses: { 200: json('Which came back.', z.object({ restored: skus, notArchived: skus })), ...FAILURE },
    },
    async (c) => c.json(await catalog.restore(c.req.valid('json').skus), 200),
  );
}
