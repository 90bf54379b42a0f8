import { z } from '@hono/zod-openapi';
import { LIMITS } from '../../index.ts';
import type { App, Context } from '../context.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { Details, Resolution } from '../schemas/products.ts';
import { FAILURE, json, jsonBody } from '../schemas/responses.ts';
import { day, NO_QUERY, query, text, whole } from '../schemas/values.ts';

const quantity = whole(1, LIMITS.quantity).optional();
const PLANNING = {
  quantity: quantity.openapi({ description: 'Add a supply plan for so many.' }),
  warehouse: text.optional().openapi({ description: 'Count only the stock there.' }),
  at: day.optional(),
};
const line = z.union([text, z.strictObject({ sku: text, quantity })], {
  error: 'A line is a SKU as text, or { sku, quantity }',
});

export function addResolve(app: App, { catalog }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/resolve',
      operationId: 'resolve',
      summary: 'What replaces a number, and which warehouse has it',
      request: { query: query({ sku: text, ...PLANNING }) },
      responses: { 200: json('An unknown number is an answer too.', Resolution), ...FAILURE },
    },
    async (c) => {
      const { sku, ...options } = c.req.valid('query');
      return c.json(await catalog.resolve(sku, options), 200);
    },
  );

  app.openapi(
    {
      method: 'post',
      path: '/api/resolve',
      operationId: 'resolveMany',
      summary: 'Resolve the lines of one order; no stock is counted twice',
      request: {
        query: NO_QUERY,
        body: jsonBody(z.strictObject({ lines: z.array(line).max(HTTP_LIMITS.batch), ...PLANNING })),
      },
      responses: { 200: json('In the order asked.', z.object({ resolutions: z.array(Resolution) })), ...FAILURE },
    },
    async (c) => {
      const { lines, ...options } = c.req.valid('json');
      return c.json({ resolutions: await catalog.resolveMany(lines, options) }, 200);
    },
  );

  app.openapi(
    {
      method: 'get',
      path: '/api/show',
      operationId: 'show',
      summary: 'A product, its family, and which feed said what',
      request: { query: query({ sku: text, at: day.optional() }) },
      responses: { 200: json('The resolution, with more.', Details), ...FAILURE },
    },
    async (c) => {
      const { sku, at } = c.req.valid('query');
      return c.json(await catalog.show(sku, { at }), 200);
    },
  );
}
