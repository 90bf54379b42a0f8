import { buffer } from 'node:stream/consumers';
import { z } from '@hono/zod-openapi';
import { ORDER_FORMATS, OrderFileOptions, OrderOptions, ResolvedOrder } from '../../model/schemas/index.ts';
import { choice } from '../../model/schemas/option-kinds.ts';
import type { App, Context } from '../context.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { query } from '../parameters.ts';
import { bodyOf } from '../request-body.ts';
import { FAILURE, FILE_BODY } from '../responses.ts';

const CSV = 'text/csv; charset=utf-8';
const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
const FILES = {
  csv: { type: CSV, name: 'order.csv' },
  'shortage-csv': { type: CSV, name: 'shortage.csv' },
  'shortage-xlsx': { type: XLSX, name: 'shortage.xlsx' },
};

export function addOrders(app: App, { background }: Context): void {
  app.openapi(
    {
      method: 'post',
      path: '/api/orders',
      operationId: 'resolveFile',
      summary: 'Resolve a list of numbers, the text of an e-mail, or an order sheet in any table format',
      request: {
        query: query({
          ...OrderOptions.shape,
          ...OrderFileOptions.shape,
          format: choice(['json', ...ORDER_FORMATS], 'of the answer'),
        }),
        body: FILE_BODY,
      },
      responses: {
        200: {
          description: 'Each line with its answer.',
          content: {
            'application/json': { schema: ResolvedOrder },
            'text/csv': { schema: z.string() },
            [XLSX]: { schema: z.string().meta({ format: 'binary' }) },
          },
        },
        ...FAILURE,
      },
    },
    async (c) => {
      const { format: wanted, supplier, ...options } = c.req.valid('query');
      const format = wanted === 'json' ? undefined : wanted;
      const bytes = await buffer(bodyOf(c.env.incoming, HTTP_LIMITS.orderBytes));
      const body = await background.run('order', { ...options, bytes, answer: { format, supplier } }, c.var.asCaller);
      if (format) {
        // A source's name may hold anything, so only its plain letters go into the header.
        const start = supplier ? `${supplier.replace(/[^\w-]+/g, '_')}-` : '';
        c.header('Content-Disposition', `attachment; filename="${start}${FILES[format].name}"`);
      }
      // The task has already serialized the answer.
      return c.body(body as string, 200, { 'Content-Type': format ? FILES[format].type : 'application/json' }) as never;
    },
  );
}
