import { buffer } from 'node:stream/consumers';
import { z } from '@hono/zod-openapi';
import { OrderOptions, ResolvedOrder } from '../../model/schemas/index.ts';
import { choice } from '../../model/schemas/option-kinds.ts';
import type { App, Context } from '../context.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { query } from '../parameters.ts';
import { bodyOf } from '../request-body.ts';
import { FAILURE, FILE_BODY } from '../responses.ts';

const CSV = { 'Content-Type': 'text/csv; charset=utf-8', 'Content-Disposition': 'attachment; filename="order.csv"' };

export function addOrders(app: App, { background }: Context): void {
  app.openapi(
    {
      method: 'post',
      path: '/api/orders',
      operationId: 'resolveFile',
      summary: 'Resolve a list of numbers, the text of an e-mail, or an order sheet in any table format',
      request: {
        query: query({ ...OrderOptions.shape, format: choice(['json', 'csv'], 'of the answer') }),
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
      const answer = await background.run('order', { ...options, bytes, asCsv }, c.var.asCaller);
      // The task has already serialized the answer.
      return c.body(answer, 200, asCsv ? CSV : { 'Content-Type': 'application/json' }) as never;
    },
  );
}
