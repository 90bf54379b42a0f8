import { buffer } from 'node:stream/consumers';
import { z } from '@hono/zod-openapi';
import type { App, Context } from '../context.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { bodyOf } from '../request-body.ts';
import { ResolvedOrder } from '../schemas/products.ts';
import { FAILURE, FILE_BODY } from '../schemas/responses.ts';
import { day, query, READING, text } from '../schemas/values.ts';

const CSV = { 'Content-Type': 'text/csv; charset=utf-8', 'Content-Disposition': 'attachment; filename="order.csv"' };

export function addOrders(app: App, { background }: Context): void {
  app.openapi(
    {
      method: 'post',
      path: '/api/orders',
      operationId: 'resolveFile',
      summary: 'Resolve a list of numbers or an order sheet, in any table format',
      request: {
        query: query({
          format: z.enum(['json', 'csv']).optional(),
          warehouse: text.optional(),
          at: day.optional(),
          ...READING,
        }),
        body: FILE_BODY,
      },
      responses: {
        200: {
          description: 'Each line with its answer.',
          content: { 'application/json': { schema: ResolvedOrder }, 'text/csv': { schema: z.string() } },
        },
        ...FAILURE,
      },
    },
    async (c) => {
      const { format, ...options } = c.req.valid('query');
      const asCsv = format === 'csv';
      const bytes = await buffer(bodyOf(c.env.incoming, HTTP_LIMITS.orderBytes));
      const answer = await background.run('order', { ...options, bytes, asCsv }, { signal: c.req.raw.signal });
      // The thread has already spelled it out.
      return c.body(answer, 200, asCsv ? CSV : { 'Content-Type': 'application/json' }) as never;
    },
  );
}
