import { Settings, SettingsOptions } from '../../model/schemas/index.ts';
import type { App, Context } from '../context.ts';
import { body, NO_QUERY } from '../parameters.ts';
import { FAILURE, json, jsonBody } from '../responses.ts';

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
      request: { query: NO_QUERY, body: jsonBody(body(SettingsOptions.shape)) },
      responses: { 200: json('The settings as they then are.', Settings), ...FAILURE },
    },
    async (c) => c.json(await background.run('settings', c.req.valid('json')), 200),
  );
}
