import type { Product } from '../../index.ts';
import { ChangedProducts, ChangesOptions, ExportOptions } from '../../model/schemas/index.ts';
import { choice } from '../../model/schemas/option-kinds.ts';
import type { App, Context } from '../context.ts';
import { DOWNLOAD, download } from '../download.ts';
import { pageSize, query } from '../parameters.ts';
import { FAILURE, json } from '../responses.ts';

export function addChanges(app: App, { access }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/changes',
      operationId: 'changes',
      summary: 'The products that have changed since a cursor, for a mirror of the export',
      request: { query: query({ ...ChangesOptions.shape, limit: pageSize('1000') }) },
      responses: { 200: json('A page of them.', ChangedProducts), ...FAILURE },
    },
    async (c) => {
      const options = c.req.valid('query');
      const page = await c.var.lookups.changes({ ...options, signal: c.req.raw.signal });
      // The token may have been revoked while its holder was waiting.
      if (options.wait) await access.admit(c.env.incoming, 'GET /api/changes');
      return c.json(page, 200);
    },
  );

  app.openapi(
    {
      method: 'get',
      path: '/api/export',
      operationId: 'export',
      summary: 'Every product with what replaces it, as a stream',
      request: {
        query: query({
          ...ExportOptions.shape,
          format: choice(['jsonl', 'csv'], 'how to write them (default: jsonl)'),
        }),
      },
      responses: { 200: DOWNLOAD, ...FAILURE },
    },
    async (c) => {
      const { format, ...asked } = c.req.valid('query');
      const options = { ...asked, signal: c.req.raw.signal };
      const text = format === 'csv' ? c.var.lookups.exportCsv(options) : asLines(c.var.lookups.export(options));
      return (await download('export', text, c.env.outgoing)) as never;
    },
  );
}

async function* asLines(products: AsyncIterable<Product>): AsyncIterable<string> {
  for await (const product of products) yield `${JSON.stringify(product)}\n`;
}
