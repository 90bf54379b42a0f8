import { z } from '@hono/zod-openapi';
import type { App, Context } from '../context.ts';
import { FeedSummary } from '../schemas/imports.ts';
import { FAILURE, json } from '../schemas/responses.ts';
import { whole } from '../schemas/values.ts';

export function addFeeds(app: App, { catalog, background }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/feeds',
      operationId: 'feeds',
      summary: 'The import history',
      responses: { 200: json('Oldest first.', z.object({ feeds: z.array(FeedSummary) })), ...FAILURE },
    },
    async (c) => c.json({ feeds: await catalog.feeds() }, 200),
  );

  app.openapi(
    {
      method: 'post',
      path: '/api/feeds/{feed}/finish',
      operationId: 'finishFeed',
      summary: 'Finish a held feed, and so drop what it does not list',
      request: { params: z.object({ feed: whole(1, Number.MAX_SAFE_INTEGER) }) },
      responses: { 200: json('The finished feed.', FeedSummary), ...FAILURE },
    },
    async (c) => c.json(await background.run('finishFeed', c.req.valid('param').feed), 200),
  );
}
