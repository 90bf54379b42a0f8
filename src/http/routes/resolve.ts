import { z } from '@hono/zod-openapi';
import { Ask, Dated, Details, Resolution, ResolveOptions } from '../../model/schemas/index.ts';
import type { App } from '../context.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { body, NO_QUERY, query, SKU } from '../parameters.ts';
import { FAILURE, json, jsonBody } from '../responses.ts';

const LINES = z
  .array(
    z.union([SKU, body({ ...Ask.shape, sku: SKU })], 'must hold SKUs as text, or { sku, quantity }'),
    `must be a list of up to ${HTTP_LIMITS.batch}`,
  )
  .max(HTTP_LIMITS.batch);

export function addResolve(app: App): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/resolve',
      operationId: 'resolve',
      summary: 'What replaces a number, and which warehouse has it',
      request: { query: query({ sku: SKU, ...ResolveOptions.shape }) },
      responses: { 200: json('An unknown number is an answer too.', Resolution), ...FAILURE },
    },
    async (c) => {
      const { sku, ...options } = c.req.valid('query');
      return c.json(await c.var.lookups.resolve(sku, options), 200);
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
        body: jsonBody(body({ lines: LINES, ...ResolveOptions.shape })),
      },
      responses: { 200: json('In the order asked.', z.object({ resolutions: z.array(Resolution) })), ...FAILURE },
    },
    async (c) => {
      const { lines, ...options } = c.req.valid('json');
      return c.json({ resolutions: await c.var.lookups.resolveMany(lines, options) }, 200);
    },
  );

  app.openapi(
    {
      method: 'get',
      path: '/api/show',
      operationId: 'show',
      summary: 'A product, its family, and which feed said what',
      request: { query: query({ sku: SKU, ...Dated.shape }) },
      responses: { 200: json('The resolution, with more.', Details), ...FAILURE },
    },
    async (c) => {
      const { sku, at } = c.req.valid('query');
      return c.json(await c.var.lookups.show(sku, { at }), 200);
    },
  );
}
