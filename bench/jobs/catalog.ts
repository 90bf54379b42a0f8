/** Partline's long calls, through the built package. Each is timed from the call until the catalog is closed. */
import { type Catalog, openCatalog, type Product } from 'partline';
import { job, type Work } from '../job.ts';

/** Feeds are dated in days from the start of 2025. */
const dateOf = (day: number): Date => new Date(Date.UTC(2025, 0, 1 + day));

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
  onCatalog((catalog, { file, day, shard }: { file: string; day: number; shard?: string }) =>
    catalog.import(file, { source: 'supplier', asOf: dateOf(day), shard }),
  ),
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
