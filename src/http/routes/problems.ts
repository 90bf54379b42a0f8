import { ProblemPage, ProblemPageOptions } from '../../model/schemas/index.ts';
import type { App, Context } from '../context.ts';
import { PAGING, query } from '../parameters.ts';
import { FAILURE, json } from '../responses.ts';

export function addProblems(app: App, { background }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/problems',
      operationId: 'problems',
      summary: "Faults of the catalog's data. Each call reads the whole catalog",
      request: {
        query: query({ ...ProblemPageOptions.shape, ...PAGING }),
      },
      responses: { 200: json('Some problems, and the counts of all.', ProblemPage), ...FAILURE },
    },
    async (c) => c.json(await background.run('problems', c.req.valid('query'), { signal: c.req.raw.signal }), 200),
  );
}
