/** The steps that suites share. Each runs a job, and then verifies what it did. */
import assert from 'node:assert/strict';
import type { ImportReport } from 'partline';
import type { Feed } from './feeds/feed.ts';
import { skuOf } from './feeds/part.ts';
import type { Measured } from './job.ts';
import { loadFloor } from './jobs/bare.ts';
import { exportCatalog, importFile } from './jobs/catalog.ts';
import { type Outcome, sampleOf, verifyBareTables, verifyCatalog, verifyProducts, verifyReports } from './verify.ts';

export async function measureFloor(url: string, feed: Feed): Promise<Measured<unknown>> {
  const measured = await loadFloor({ url, file: feed.file });
  await verifyBareTables(url, feed);
  return measured;
}

interface ImportStep {
  day?: number;
  outcome?: Outcome;
  resolve?: boolean;
}

export async function measureImport(
  url: string,
  feed: Feed,
  { day = 0, outcome = { created: feed.parts.length }, resolve = true }: ImportStep = {},
): Promise<Measured<ImportReport>> {
  const measured = await importFile({ url, file: feed.file, full: feed.full, day });
  verifyReports([measured.result], feed, outcome);
  await verifyCatalog(url, feed, { resolve });
  return measured;
}

export async function measureExport(url: string, feed: Feed): Promise<Measured<unknown>> {
  const measured = await exportCatalog({ url, keep: sampleOf(feed).map(skuOf) });
  assert.deepEqual({ exported: measured.result.count }, { exported: feed.parts.length });
  verifyProducts(measured.result.kept, feed);
  return measured;
}
