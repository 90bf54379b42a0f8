import type { HttpBindings } from '@hono/node-server';
import type { OpenAPIHono } from '@hono/zod-openapi';
import type { Catalog, CounterView } from '../index.ts';
import type { Access, Caller } from './access.ts';
import type { Background, TaskOptions } from './background/background.ts';
import type { ImportJobs } from './import-jobs.ts';
import type { KeptUploads } from './kept-uploads.ts';
import type { Log } from './problem.ts';

/** What a route knows of its caller, as `c.var`. */
interface Variables {
  /** `null` only where a route needs no token, and gets none. */
  caller: Caller | null;
  /** The name of the caller's token, which each change is recorded under. */
  by: string | undefined;
  /** The catalog as the caller may see it. */
  lookups: CounterView;
  /** The options of a task that only reads: it sees what the caller may see, and ends when the caller leaves. */
  asCaller: TaskOptions;
}

export type App = OpenAPIHono<{ Bindings: HttpBindings; Variables: Variables }>;

/** What routes work with. */
export interface Context {
  /** Runs in the server's own process, so it is for quick calls only. Slow ones go through `background`. */
  catalog: Catalog;
  background: Background;
  imports: ImportJobs;
  uploads: KeptUploads;
  /** The path of the inbox, if there is one. */
  inbox?: string | undefined;
  access: Access;
  log: Log;
}
