import { z } from '@hono/zod-openapi';
import { CatalogStatus } from '../../model/schemas/index.ts';
import type { App, Context } from '../context.ts';
import { NO_QUERY } from '../parameters.ts';
import { FAILURE, json } from '../responses.ts';
import { mayImport } from '../roles.ts';

const Health = z.object({
  status: z.literal('ok'),
  access: z
    .enum(['write', 'read', 'none'])
    .openapi({ description: "What the caller's token, or lack of one, allows." }),
});

export function addHealth(app: App, { catalog }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/health',
      operationId: 'health',
      summary: 'Whether the store answers. It needs no token',
      security: [],
      responses: { 200: json('It does.', Health), ...FAILURE },
    },
    async (c) => {
      await catalog.list({ limit: 1 });
      const { caller } = c.var;
      const access: z.infer<typeof Health>['access'] = mayImport(caller?.role) ? 'write' : caller ? 'read' : 'none';
      return c.json({ status: 'ok' as const, access }, 200);
    },
  );

  app.openapi(
    {
      method: 'get',
      path: '/api/status',
      operationId: 'status',
      summary: 'Held, unfinished and failed feeds, and overdue sources',
      request: { query: NO_QUERY },
      responses: { 200: json('Also where it is not `ok`.', CatalogStatus), ...FAILURE },
    },
    async (c) => c.json(await catalog.status(), 200),
  );
}
