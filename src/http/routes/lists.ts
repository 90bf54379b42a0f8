import { z } from '@hono/zod-openapi';
import type { App, Context } from '../context.ts';
import { ListedProduct, status } from '../schemas/products.ts';
import { FAILURE, json } from '../schemas/responses.ts';
import { flag, pageSize, query, text } from '../schemas/values.ts';

const products = z.array(ListedProduct);
const facet = z.array(z.object({ name: z.string(), products: z.int() }));

export function addLists(app: App, { catalog, background }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/search',
      operationId: 'search',
      summary: 'Products whose number begins with a text, and then those whose name does',
      request: { query: query({ q: z.string(), limit: pageSize.optional() }) },
      responses: { 200: json('10 unless `limit` says otherwise.', z.object({ products })), ...FAILURE },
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
        query: query({
          category: text.optional(),
          type: text.optional(),
          warehouse: text.optional().openapi({ description: 'Stock above zero there.' }),
          status: status.optional(),
          archived: flag.optional().openapi({ description: 'Archived products instead of the others.' }),
          sort: z.enum(['sku', 'name']).optional(),
          limit: pageSize.optional(),
          after: text.optional().openapi({ description: 'The `cursor` of the page before.' }),
        }),
      },
      responses: {
        200: json('The last page has no cursor.', z.object({ products, cursor: z.string().nullable() })),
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
        200: json('Each in order.', z.object({ categories: facet, types: facet, warehouses: facet })),
        ...FAILURE,
      },
    },
    async (c) => c.json(await background.run('facets', null, { signal: c.req.raw.signal }), 200),
  );
}
