import { z } from '@hono/zod-openapi';
import type { App, Context } from '../context.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { requireNoBody } from '../request-body.ts';
import { FAILURE, json } from '../schemas/responses.ts';
import { query, whole } from '../schemas/values.ts';

export function addIds(app: App, { catalog }: Context): void {
  app.openapi(
    {
      method: 'post',
      path: '/api/ids/{name}',
      operationId: 'takeIds',
      summary: 'Reserve a block of unique ids from a named sequence',
      request: {
        params: z.object({ name: z.string() }),
        query: query({
          count: whole(1, HTTP_LIMITS.ids).default(1),
          start: whole(0, Number.MAX_SAFE_INTEGER)
            .optional()
            .openapi({ description: 'The first id of a new sequence.' }),
        }),
      },
      responses: { 200: json('No other caller is ever given these.', z.object({ ids: z.array(z.int()) })), ...FAILURE },
    },
    async (c) => {
      await requireNoBody(c.env.incoming, '?count=5');
      const { count, start } = c.req.valid('query');
      const sequence = catalog.ids.sequence(c.req.valid('param').name, { start, block: count, prefetch: false });
      return c.json({ ids: await sequence.take(count) }, 200);
    },
  );
}
