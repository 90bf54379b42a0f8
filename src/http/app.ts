import { readFileSync } from 'node:fs';
import { OpenAPIHono, type z } from '@hono/zod-openapi';
import { bodyLimit } from 'hono/body-limit';
import { matchedRoutes } from 'hono/route';
import { PartlineError } from '../index.ts';
import { refusalOf } from '../model/schemas/option-values.ts';
import type { App, Context } from './context.ts';
import { HTTP_LIMITS } from './limits.ts';
import { problemOf, problemResponse, Refusal } from './problem.ts';
import { tooLong } from './request-body.ts';
import { seesPrices } from './roles.ts';
import { addArchive } from './routes/archive.ts';
import { addChanges } from './routes/changes.ts';
import { addCorrections } from './routes/corrections.ts';
import { addFeeds } from './routes/feeds.ts';
import { addHealth } from './routes/health.ts';
import { addIds } from './routes/ids.ts';
import { addImports } from './routes/imports.ts';
import { addInbox } from './routes/inbox.ts';
import { addLists } from './routes/lists.ts';
import { addOrders } from './routes/orders.ts';
import { addPage } from './routes/page.ts';
import { addProblems } from './routes/problems.ts';
import { addResolve } from './routes/resolve.ts';
import { addSample } from './routes/sample.ts';
import { addSettings } from './routes/settings.ts';
import { addSources } from './routes/sources.ts';
import { addTokens } from './routes/tokens.ts';

const ROUTES = [
  addResolve,
  addOrders,
  addLists,
  addChanges,
  addImports,
  addInbox,
  addFeeds,
  addSources,
  addCorrections,
  addSettings,
  addTokens,
  addProblems,
  addArchive,
  addIds,
  addSample,
  addHealth,
];

const SAFETY_HEADERS = Object.entries({
  'Content-Security-Policy':
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cache-Control': 'no-store',
});

const limitJsonBody = bodyLimit({
  maxSize: HTTP_LIMITS.jsonBytes,
  onError: () => {
    throw tooLong(HTTP_LIMITS.jsonBytes);
  },
});

export function createApp(context: Context): App {
  const app: App = new OpenAPIHono({ defaultHook: (result) => (result.success ? undefined : refuse(result.error)) });
  app.onError((error) => problemResponse(problemOf(error, context.log)));
  app.notFound((c) => {
    const allowed = methodsOf(app, c.req.path);
    if (allowed.length === 0) throw new PartlineError('NOT_FOUND', 'There is no such route; /openapi.json lists them.');
    c.env.outgoing.setHeader('Allow', allowed.join(', '));
    throw new Refusal('WRONG_METHOD', `This route takes ${allowed.join(' or ')}.`);
  });

  app.use(async (c, next) => {
    const { incoming, outgoing } = c.env;
    for (const [name, value] of SAFETY_HEADERS) outgoing.setHeader(name, value);
    context.access.requireOwnSite(incoming);
    // The page's files and the OpenAPI document hold nothing of the catalog, and a browser asks for them without a token.
    if (!c.req.path.startsWith('/api/')) return next();
    const route = matchedRoutes(c).find(({ path, handler }) => path.startsWith('/api/') && handler !== limitJsonBody);
    const caller = await context.access.admit(incoming, route && `${route.method} ${route.path}`);
    const isForCounter = !seesPrices(caller?.role);
    c.set('caller', caller);
    c.set('by', caller?.name ?? undefined);
    c.set('lookups', isForCounter ? context.catalog.forCounter() : context.catalog);
    c.set('asCaller', {
      isForCounter,
      get signal() {
        return c.req.raw.signal;
      },
    });
    return next();
  });
  app.on(
    ['POST', 'PUT'],
    [
      '/api/resolve',
      '/api/archive',
      '/api/restore',
      '/api/settings',
      '/api/sources/:name',
      '/api/corrections',
      '/api/tokens',
    ],
    limitJsonBody,
  );

  for (const addRoutes of ROUTES) addRoutes(app, context);
  describe(app);
  addPage(app);
  return app;
}

function methodsOf(app: App, path: string): string[] {
  const given = path.split('/');
  const routes = app.routes.filter((route) => {
    const parts = route.path.split('/');
    const fits = (part: string, at: number): boolean => (part.startsWith(':') ? given[at] !== '' : part === given[at]);
    return route.handler !== limitJsonBody && parts.length === given.length && parts.every(fits);
  });
  return [...new Set(routes.map(({ method }) => method))];
}

function refuse({ issues: [issue] }: z.ZodError): never {
  throw refusalOf(issue as z.core.$ZodIssue, []);
}

function describe(app: App): void {
  const { version, description } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  app.openAPIRegistry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  const document = app.getOpenAPI31Document({
    openapi: '3.1.0',
    info: { title: 'Partline', version, description },
    security: [{ token: [] }, {}],
  });
  app.get('/openapi.json', (c) => c.json(document as object));
}
