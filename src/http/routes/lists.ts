import { z } from '@hono/zod-openapi';
import { DEFAULT_MATCHES, FacetOptions, Facets, ListOptions, Page, SearchOptions } from '../../model/schemas/index.ts';
import type { App, Context } from '../context.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { pageSize, query } from '../parameters.ts';
import { FAILURE, json, MatchPage } from '../responses.ts';

const SEARCHED = z.string('must be given once, as text');
const MatchCount = z.object({ count: z.int(), more: z.boolean().describe('There are more than were counted.') });

export function addLists(app: App, { background }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/search',
      operationId: 'search',
      summary: 'Parts by words of their name or by any of their numbers, best first',
      request: {
        query: query({
          q: SEARCHED,
          ...SearchOptions.shape,
          limit: pageSize(String(DEFAULT_MATCHES)),
        }),
      },
      responses: { 200: json('The last page has no cursor.', MatchPage), ...FAILURE },
    },
    async (c) => {
      const { q, limit = DEFAULT_MATCHES, after } = c.req.valid('query');
      // Fetching one match more than was asked for shows whether this is the last page.
      const matches = await c.var.lookups.search(q, { limit: limit + 1, after, signal: c.req.raw.signal });
      const products = matches.slice(0, limit);
      return c.json({ products, cursor: matches.length > limit ? (products.at(-1)?.cursor ?? null) : null }, 200);
    },
  );

  app.openapi(
    {
      method: 'get',
      path: '/api/search/count',
      operationId: 'countMatches',
      summary: `How many parts a search finds, up to ${HTTP_LIMITS.pageSize}`,
      request: { query: query({ q: SEARCHED }) },
      responses: { 200: json('It takes as long as finding them.', MatchCount), ...FAILURE },
    },
    async (c) => {
      const most = HTTP_LIMITS.pageSize;
      const { length } = await c.var.lookups.search(c.req.valid('query').q, {
        limit: most + 1,
        signal: c.req.raw.signal,
      });
      return c.json({ count: Math.min(length, most), more: length > most }, 200);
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
      const options = c.req.valid('query');
      // The archive has no indexes, so listing it is slow and runs in the background.
      return c.json(
        await (options.archived ? background.run('list', options, c.var.asCaller) : c.var.lookups.list(options)),
        200,
      );
    },
  );

  app.openapi(
    {
      method: 'get',
      path: '/api/facets',
      operationId: 'facets',
      summary: 'The categories, types and warehouses, each counted under the other filters',
      request: { query: query(FacetOptions.shape) },
      responses: {
        200: json('Each in order.', Facets),
        ...FAILURE,
      },
    },
    async (c) => c.json(await background.run('facets', c.req.valid('query'), c.var.asCaller), 200),
  );
}
