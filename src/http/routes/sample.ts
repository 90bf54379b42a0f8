import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { z } from '@hono/zod-openapi';
import {
  type FeedState,
  type FeedSummary,
  type ImportOptions,
  PartlineError,
  type ImportReport as Report,
} from '../../index.ts';
import { ImportReport } from '../../model/schemas/index.ts';
import type { App, Context } from '../context.ts';
import { NO_QUERY } from '../parameters.ts';
import { FAILURE, json } from '../responses.ts';

const SAMPLE = new URL('../../../sample/', import.meta.url);
/** Such feeds have left nothing in the catalog, and never will. */
const CLOSED: FeedState[] = ['superseded', 'expired', 'undone', 'failed'];

export function addSample(app: App, { catalog }: Context): void {
  app.openapi(
    {
      method: 'post',
      path: '/api/sample',
      operationId: 'importSample',
      summary: 'Import the sample feeds into a catalog that has no other',
      request: { query: NO_QUERY },
      responses: { 200: json('One report a feed.', z.object({ reports: z.array(ImportReport) })), ...FAILURE },
    },
    async (c) => {
      const feeds: (ImportOptions & { file: string })[] = JSON.parse(
        await readFile(new URL('feeds.json', SAMPLE), 'utf8'),
      );
      // A load that was cut off may be continued.
      const isSample = (other: FeedSummary): boolean =>
        feeds.some(({ file, asOf }) => other.files[0] === file && other.asOf.startsWith(String(asOf)));
      if (!(await catalog.feeds()).every((other) => CLOSED.includes(other.state) || isSample(other))) {
        throw new PartlineError('STORE_NOT_EMPTY', 'The sample goes only into an empty catalog.');
      }
      const reports: Report[] = [];
      for (const { file, source, asOf, full } of feeds) {
        reports.push(
          await catalog.import({ name: file, path: fileURLToPath(new URL(file, SAMPLE)) }, { source, asOf, full }),
        );
      }
      return c.json({ reports }, 200);
    },
  );
}
