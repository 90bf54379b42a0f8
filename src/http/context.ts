import type { HttpBindings } from '@hono/node-server';
import type { OpenAPIHono } from '@hono/zod-openapi';
import type { Catalog } from '../index.ts';
import type { Access } from './access.ts';
import type { Background } from './background/background.ts';
import type { ImportJobs } from './import-jobs.ts';
import type { Log } from './problem.ts';

/** What a route knows of its caller, as `c.var`. */
interface Variables {
  /** The name of the caller's token, which each change is recorded under. */
  by: string | undefined;
}

export type App = OpenAPIHono<{ Bindings: HttpBindings; Variables: Variables }>;

/** What routes work with. */
export interface Context {
  /** Runs in the server's own process, so it is for quick calls only. Slow ones go through `background`. */
  catalog: Catalog;
  background: Background;
  imports: ImportJobs;
  access: Access;
  log: Log;
}
