/** A store that an older release writes, and its migration. */
import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { openCatalog } from 'partline';
import { dateOf, SOURCE } from '../feeds/feed.ts';
import { job } from '../job.ts';

interface OldImport {
  release: string;
  url: string;
  file: string;
  day?: number;
  full?: boolean;
}

export const importWithRelease = job(
  import.meta.url,
  'old import',
  async ({ release, url, file, day = 0, full = true }: OldImport, timed) => {
    const library: { openCatalog: typeof openCatalog } = await import(pathToFileURL(release).href);
    const catalog = await library.openCatalog(url);
    return timed(() =>
      catalog.import(file, { source: SOURCE, asOf: dateOf(day), full }).finally(() => catalog.close()),
    );
  },
);

export const migrate = job(import.meta.url, 'migration', async ({ url }: { url: string }, timed) => {
  let hasMigrated = false;
  const onMigration = (): void => {
    hasMigrated = true;
  };
  await timed(async () => (await openCatalog(url, { onMigration })).close());
  assert(hasMigrated, 'The store needed no migration: give --release a checkout that writes an older format.');
});
