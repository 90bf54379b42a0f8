import { z } from '@hono/zod-openapi';
import { RemovalReport, Source, SourceOptions, SourceReport, UndoOptions } from '../../model/schemas/index.ts';
import type { App, Context } from '../context.ts';
import { body, NO_QUERY, query } from '../parameters.ts';
import { requireNoBody } from '../request-body.ts';
import { FAILURE, json, jsonBody } from '../responses.ts';
import { sourceWithoutFolders } from '../without-folders.ts';

const params = z.object({ name: z.string() });

export function addSources(app: App, { background }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/sources',
      operationId: 'sources',
      summary: 'The sources, with their kinds, ranks, last feeds and saved options',
      request: { query: NO_QUERY },
      responses: { 200: json('By name.', z.object({ sources: z.array(Source) })), ...FAILURE },
    },
    async (c) => {
      const sources = await background.run('sources', null, { signal: c.req.raw.signal });
      return c.json({ sources: sources.map(sourceWithoutFolders) }, 200);
    },
  );

  app.openapi(
    {
      method: 'put',
      path: '/api/sources/{name}',
      operationId: 'setSource',
      summary: 'Change what is given of a source, also before its first feed',
      request: { query: NO_QUERY, params, body: jsonBody(body(SourceOptions.shape)) },
      responses: { 200: json('The source, once its kind and rank show.', SourceReport), ...FAILURE },
    },
    async (c) => {
      const report = await background.run('setSource', {
        ...c.req.valid('json'),
        ...c.req.valid('param'),
        by: c.var.by,
      });
      return c.json(sourceWithoutFolders(report), 200);
    },
  );

  app.openapi(
    {
      method: 'delete',
      path: '/api/sources/{name}',
      operationId: 'removeSource',
      summary: 'Take out all that a source ever said. This cannot be undone',
      request: { query: query(UndoOptions.shape), params },
      responses: { 200: json('What that changed.', RemovalReport), ...FAILURE },
    },
    async (c) => {
      await requireNoBody(c.env.incoming, '?dryRun=true');
      const asked = { ...c.req.valid('param'), ...c.req.valid('query'), by: c.var.by };
      return c.json(await background.run('removeSource', asked, asked.dryRun ? { signal: c.req.raw.signal } : {}), 200);
    },
  );
}
