import { z } from '@hono/zod-openapi';
import type { App, Context } from '../context.ts';
import { FAILURE, json, jsonBody } from '../schemas/responses.ts';
import { NO_QUERY, text } from '../schemas/values.ts';

const Settings = z
  .strictObject({
    keep: text.openapi({
      description: 'How long after its import a feed can be undone, and its changes and rejects read.',
      example: '14d',
    }),
  })
  .openapi('Settings');

export function addSettings(app: App, { catalog, background }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/settings',
      operationId: 'settings',
      summary: "The catalog's settings",
      request: { query: NO_QUERY },
      responses: { 200: json('All of them.', Settings), ...FAILURE },
    },
    async (c) => c.json(await catalog.settings(), 200),
  );

  app.openapi(
    {
      method: 'put',
      path: '/api/settings',
      operationId: 'changeSettings',
      summary: 'Change the settings. Feeds that are then past the keep time can never be undone again',
      request: { query: NO_QUERY, body: jsonBody(Settings) },
      responses: { 200: json('The settings as they then are.', Settings), ...FAILURE },
    },
    async (c) => c.json(await background.run('settings', c.req.valid('json')), 200),
  );
}
