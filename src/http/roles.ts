/**
 * Who may call which route. This is the one place that decides it, and a route that is not listed is denied to all.
 * The page shows what this table allows, so the file imports nothing but types.
 */
import type { TokenRole } from '../model/schemas/index.ts';

/** `reader` is the role of `PARTLINE_READ_TOKEN`, which no named token can have. */
export type Role = TokenRole | 'reader';
export const ROLES = ['counter', 'buyer', 'admin', 'reader'] as const satisfies Role[];

const ANYBODY = [null, ...ROLES];
/** A counter may call only these. Each must answer from `c.var.lookups`, or pass `c.var.asCaller` to its task. */
const LOOKING_UP = ROLES;
const SEEING_PRICES: readonly Role[] = ['reader', 'buyer', 'admin'];
const BUYING: readonly Role[] = ['buyer', 'admin'];
const ADMINISTERING: readonly Role[] = ['admin'];

/** `null` is a caller without a valid token. */
export const ROUTE_ROLES = {
  'GET /api/health': ANYBODY,

  'GET /api/me': LOOKING_UP,
  'GET /api/resolve': LOOKING_UP,
  'POST /api/resolve': LOOKING_UP,
  'POST /api/orders': LOOKING_UP,
  'GET /api/show': LOOKING_UP,
  'GET /api/search': LOOKING_UP,
  'GET /api/search/count': LOOKING_UP,
  'GET /api/products': LOOKING_UP,
  'GET /api/facets': LOOKING_UP,
  'GET /api/export': LOOKING_UP,
  'GET /api/changes': LOOKING_UP,
  'GET /api/history': LOOKING_UP,
  'GET /api/feeds': LOOKING_UP,

  'GET /api/feeds/:feed': SEEING_PRICES,
  'GET /api/feeds/:feed/changes': SEEING_PRICES,
  'GET /api/prices': SEEING_PRICES,
  'GET /api/sources': SEEING_PRICES,
  'GET /api/corrections': SEEING_PRICES,
  'GET /api/problems': SEEING_PRICES,
  'GET /api/settings': SEEING_PRICES,
  'GET /api/status': SEEING_PRICES,

  'POST /api/uploads': BUYING,
  'DELETE /api/uploads/:id': BUYING,
  'POST /api/imports': BUYING,
  'GET /api/imports/:id': BUYING,
  'DELETE /api/imports/:id': BUYING,
  'GET /api/imports/:id/rejects': BUYING,
  'GET /api/inbox': BUYING,
  'POST /api/inbox/answer': BUYING,
  'POST /api/inbox/discard': BUYING,
  'GET /api/feeds/:feed/rejects': BUYING,
  'GET /api/feeds/:feed/progress': BUYING,
  'POST /api/feeds/:feed/finish': BUYING,
  'POST /api/feeds/:feed/undo': BUYING,
  'POST /api/corrections': BUYING,

  'PUT /api/sources/:name': ADMINISTERING,
  'DELETE /api/sources/:name': ADMINISTERING,
  'PUT /api/settings': ADMINISTERING,
  'GET /api/tokens': ADMINISTERING,
  'POST /api/tokens': ADMINISTERING,
  'DELETE /api/tokens/:name': ADMINISTERING,
  'POST /api/archive': ADMINISTERING,
  'POST /api/restore': ADMINISTERING,
  'POST /api/ids/:name': ADMINISTERING,
  'POST /api/sample': ADMINISTERING,
} satisfies Record<string, readonly (Role | null)[]>;

export type Route = keyof typeof ROUTE_ROLES;

export function mayCall(role: Role | null, route: string): boolean {
  return ROUTE_ROLES[route as Route]?.some((allowed) => allowed === role) ?? false;
}

export function seesPrices(role: Role | undefined): boolean {
  return SEEING_PRICES.includes(role as Role);
}

/** Only they see what is quoted from a file and is not in the catalog, such as a rejected row. */
export function mayImport(role: Role | undefined): boolean {
  return BUYING.includes(role as Role);
}

/** Others may only answer a question about a source's kind, its rank or what it sends. */
export function mayChangeSources(role: Role | undefined): boolean {
  return ADMINISTERING.includes(role as Role);
}
