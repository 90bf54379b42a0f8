import { z } from '@hono/zod-openapi';
import { Facets, ListOptions, Match, Page } from '../../model/schemas/index.ts';
import type { App, Context } from '../context.ts';
import { pageSize, query } from '../parameters.ts';
import { FAILURE, json } from '../responses.ts';

export function addLists(app: App, { catalog, background }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/search',
      operationId: 'search',
      summary: 'Products whose number begins with a text, and then those whose name does',
      request: { query: query({ q: z.string('must be given once, as text'), limit: pageSize('10') }) },
      responses: { 200: json('The matches.', z.object({ products: z.array(Match) })), ...FAILURE },
    },
    async (c) => {
      const { q, limit } = c.req.valid('query');
      return c.json({ products: await catalog.search(q, { limit }) }, 200);
    },
  );

  app.openapi(
    {
      method: 'get',
      path: '/api/products',
      operationId: 'list',
      summary: 'One page of products',
      request: {
        query: query({ ...ListOptions.shape, limit: pageSize('50') }),
      },
      responses: {
        200: json('The last page has no cursor.', Page),
        ...FAILURE,
      },
    },
    async (c) => {
      const [options, signal] = [c.req.valid('query'), c.req.raw.signal];
      // The archive has no indexes.
      return c.json(
        await (options.archived ? background.run('list', options, { signal }) : catalog.list(options)),
        200,
      );
    },
  );

  app.openapi(
    {
      method: 'get',
      path: '/api/facets',
      operationId: 'facets',
      summary: 'The categories, types and warehouses, with their counts',
      responses: {
        200: json('Each in order.', Facets),
        ...FAILURE,
      },
    },
    async (c) => c.json(await background.run('facets', null, { signal: c.req.raw.signal }), 200),
  );
}
