/** Partline's long calls, through the built package. Each is timed from the call until the catalog is closed. */
import { type Catalog, type ImportReport, openCatalog, type Product } from 'partline';
import { dateOf, SOURCE } from '../feeds/feed.ts';
import { ERP, type SourceFile } from '../feeds/suppliers.ts';
import { job, type Work } from '../job.ts';

function onCatalog<Input, Result>(
  call: (catalog: Catalog, input: Input) => Promise<Result>,
): Work<Input & { url: string }, Result> {
  return async (input, timed) => {
    const catalog = await openCatalog(input.url);
    return timed(() => call(catalog, input).finally(() => catalog.close()));
  };
}

export const importFile = job(
  import.meta.url,
  'import',
  onCatalog((catalog, { file, day, full }: { file: string; day: number; full?: boolean }) =>
    catalog.import(file, { source: SOURCE, asOf: dateOf(day), full }),
  ),
);

/** Also tells after how many seconds the first products were written. */
export const importShard = job(
  import.meta.url,
  'shard',
  onCatalog(async (catalog, { file, shard }: { file: string; shard: string }) => {
    const start = performance.now();
    let secondsToStage: number | undefined;
    const report = await catalog.import(file, {
      source: SOURCE,
      asOf: dateOf(0),
      shard,
      onProgress({ phase }) {
        if (phase === 'rows') secondsToStage ??= (performance.now() - start) / 1000;
      },
    });
    return { report, secondsToStage: secondsToStage as number };
  }),
);

/** One full feed after the other, an hour apart. */
export const importNight = job(
  import.meta.url,
  'night',
  onCatalog(async (catalog, { files, day }: { files: SourceFile[]; day: number }) => {
    const reports: ImportReport[] = [];
    for (const [at, { source, file }] of files.entries()) {
      const answers = day === 0 && { kind: source === ERP ? 'own' : 'supplier', rank: 0 };
      reports.push(await catalog.import(file, { source, asOf: dateOf(day + at / 24), full: true, ...answers }));
    }
    return reports;
  }),
);

/** The first is ranked highest. */
export const rankSources = job(
  import.meta.url,
  'rank',
  onCatalog(async (catalog, { sources }: { sources: string[] }) => {
    for (const [at, source] of sources.entries()) await catalog.setSource(source, { rank: sources.length - at });
  }),
);

export const undoFeed = job(
  import.meta.url,
  'undo',
  onCatalog((catalog, { feed }: { feed: number }) => catalog.undo(feed)),
);

export const exportCatalog = job(
  import.meta.url,
  'export',
  onCatalog(async (catalog, { keep }: { keep: string[] }) => {
    const wanted = new Set(keep);
    const kept: Product[] = [];
    let count = 0;
    for await (const product of catalog.export()) {
      if (wanted.has(product.sku)) kept.push(product);
      count++;
    }
    return { count, kept };
  }),
);

export const checkCatalog = job(
  import.meta.url,
  'check',
  onCatalog((catalog) => catalog.check()),
);

export const archiveCatalog = job(
  import.meta.url,
  'archive',
  onCatalog((catalog, { beforeDay }: { beforeDay: number }) => catalog.archive({ before: dateOf(beforeDay) })),
);
