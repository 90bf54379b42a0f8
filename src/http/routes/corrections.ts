import { CorrectionReport, CorrectOptions } from '../../model/schemas/index.ts';
import type { App, Context } from '../context.ts';
import { body, NO_QUERY, PAGING, query, SKU } from '../parameters.ts';
import { CorrectionPage, FAILURE, json, jsonBody } from '../responses.ts';

/** `body` takes only the options that can be written as text, and `links` is a list of objects. */
const CORRECTION = body({ sku: SKU, ...CorrectOptions.shape }).extend({ links: CorrectOptions.shape.links });

export function addCorrections(app: App, { catalog, background }: Context): void {
  app.openapi(
    {
      method: 'get',
      path: '/api/corrections',
      operationId: 'corrections',
      summary: 'The corrections, and whether the sources now agree or have changed their word',
      request: { query: query(PAGING) },
      responses: {
        200: json('A page of them: the `changed`, the `agreed`, and then the others, each by SKU.', CorrectionPage),
        ...FAILURE,
      },
    },
    async (c) => c.json(await background.run('corrections', c.req.valid('query'), { signal: c.req.raw.signal }), 200),
  );

  app.openapi(
    {
      method: 'post',
      path: '/api/corrections',
      operationId: 'correct',
      summary: "Set fields of a product or of one source's offer by hand; or release them",
      request: { query: NO_QUERY, body: jsonBody(CORRECTION) },
      responses: { 200: json('What that changed.', CorrectionReport), ...FAILURE },
    },
    async (c) => {
      const { sku, ...options } = c.req.valid('json');
      return c.json(await catalog.correct(sku, { ...options, by: c.var.by }), 200);
    },
  );
}
