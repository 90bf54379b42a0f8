import { win32 } from 'node:path';
import { z } from '@hono/zod-openapi';
import type { FeedSummary as Feed } from '../../index.ts';
import type { App, Context } from '../context.ts';
import { FeedSummary } from '../schemas/imports.ts';
import { FAILURE, json } from '../schemas/responses.ts';
import { NO_QUERY, whole } from '../schemas/values.ts';

export function addFeeds(app: App, { catalog, background }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/feeds',
      operationId: 'feeds',
      summary: 'The import history',
      responses: { 200: json('Oldest first.', z.object({ feeds: z.array(FeedSummary) })), ...FAILURE },
    },
    async (c) => c.json({ feeds: (await catalog.feeds()).map(withoutFolders) }, 200),
  );

  app.openapi(
    {
      method: 'post',
      path: '/api/feeds/{feed}/finish',
      operationId: 'finishFeed',
      summary: 'Finish a held feed, and so drop what it does not list',
      request: { query: NO_QUERY, params: z.object({ feed: whole(1, Number.MAX_SAFE_INTEGER) }) },
      responses: { 200: json('The finished feed.', FeedSummary), ...FAILURE },
    },
    async (c) => c.json(withoutFolders(await background.run('finishFeed', c.req.valid('param').feed)), 200),
  );
}

/** The command line records the paths that it was given. Windows' rule cuts at either kind of slash. */
function withoutFolders(feed: Feed): Feed {
  return { ...feed, files: feed.files.map((file) => win32.basename(file)) };
}
