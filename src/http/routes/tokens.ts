import { z } from '@hono/zod-openapi';
import { NewToken, TokenOptions, TokenSummary } from '../../model/schemas/index.ts';
import type { Caller } from '../access.ts';
import type { App, Context } from '../context.ts';
import { body, NO_QUERY } from '../parameters.ts';
import { FAILURE, json, jsonBody } from '../responses.ts';
import { ROLES } from '../roles.ts';

const Me = z.object({
  name: z.string().nullable().describe("The token's, or its variable's. `null` where no token is needed."),
  role: z.enum(ROLES).describe('`reader` is that of `PARTLINE_READ_TOKEN`.'),
});
const NAME = z.string('must be given, as text');

export function addTokens(app: App, { catalog }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/me',
      operationId: 'me',
      summary: 'Who the caller is',
      request: { query: NO_QUERY },
      responses: { 200: json('The name and the role.', Me), ...FAILURE },
    },
    (c) => c.json(c.var.caller as Caller, 200),
  );

  app.openapi(
    {
      method: 'get',
      path: '/api/tokens',
      operationId: 'tokens',
      summary: 'The names and roles of the named tokens',
      request: { query: NO_QUERY },
      responses: { 200: json('By name.', z.object({ tokens: z.array(TokenSummary) })), ...FAILURE },
    },
    async (c) => c.json({ tokens: await catalog.tokens() }, 200),
  );

  app.openapi(
    {
      method: 'post',
      path: '/api/tokens',
      operationId: 'addToken',
      summary: 'Make a token. From then on every route but that of health needs one',
      request: { query: NO_QUERY, body: jsonBody(body({ name: NAME, role: TokenOptions.shape.role.unwrap() })) },
      responses: { 200: json('The token, this once.', NewToken), ...FAILURE },
    },
    async (c) => {
      const { name, role } = c.req.valid('json');
      return c.json(await catalog.addToken(name, { role, by: c.var.by }), 200);
    },
  );

  app.openapi(
    {
      method: 'delete',
      path: '/api/tokens/{name}',
      operationId: 'removeToken',
      summary: 'Revoke a token',
      request: { query: NO_QUERY, params: z.object({ name: NAME }) },
      responses: { 200: json('Whose it was.', TokenSummary), ...FAILURE },
    },
    async (c) => c.json(await catalog.removeToken(c.req.valid('param').name), 200),
  );
}
