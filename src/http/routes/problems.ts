import { z } from '@hono/zod-openapi';
import { PROBLEM_KINDS } from '../../index.ts';
import type { App, Context } from '../context.ts';
import { FAILURE, json } from '../schemas/responses.ts';
import { day, PAGING, query } from '../schemas/values.ts';

const kind = z.enum(PROBLEM_KINDS);
const ProblemPage = z.object({
  problems: z.array(z.object({ kind, sku: z.string(), related: z.array(z.string()), message: z.string() })),
  counts: z.partialRecord(kind, z.int()),
});

export function addProblems(app: App, { background }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/problems',
      operationId: 'problems',
      summary: "Faults of the catalog's data. Each call reads the whole catalog",
      request: {
        query: query({ kind: kind.optional(), at: day.optional(), ...PAGING }),
      },
      responses: { 200: json('Some problems, and the counts of all.', ProblemPage), ...FAILURE },
    },
    async (c) => c.json(await background.run('problems', c.req.valid('query'), { signal: c.req.raw.signal }), 200),
  );
}
