import { z } from '@hono/zod-openapi';
import { SequenceOptions } from '../../model/schemas/index.ts';
import { whole } from '../../model/schemas/option-kinds.ts';
import type { App, Context } from '../context.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { query } from '../parameters.ts';
import { requireNoBody } from '../request-body.ts';
import { FAILURE, json } from '../responses.ts';

export function addIds(app: App, { catalog }: Context): void {
  app.openapi(
    {
      method: 'post',
      path: '/api/ids/{name}',
      operationId: 'takeIds',
      summary: 'Reserve a block of unique ids from a named sequence',
      request: {
        params: z.object({ name: z.string() }),
        query: query({ count: whole(1, HTTP_LIMITS.ids, 'how many (default: 1)'), start: SequenceOptions.shape.start }),
      },
      responses: { 200: json('No other caller is ever given these.', z.object({ ids: z.array(z.int()) })), ...FAILURE },
    },
    async (c) => {
      await requireNoBody(c.env.incoming, '?count=5');
      const { count = 1, start } = c.req.valid('query');
      const sequence = catalog.ids.sequence(c.req.valid('param').name, { start, block: count, prefetch: false });
      return c.json({ ids: await sequence.take(count) }, 200);
    },
  );
}
