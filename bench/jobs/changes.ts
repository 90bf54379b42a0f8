import { openCatalog } from 'partline';
import { dateOf, SOURCE } from '../feeds/feed.ts';
import { job } from '../job.ts';
import { median } from '../statistics.ts';

const [WARM_UP, CALLS] = [3, 9];

/** Its own time is that of starting with every product. It then imports the delta, and times catching up. */
export const followDelta = job(
  import.meta.url,
  'follow',
  async ({ url, file }: { url: string; file: string }, timed) => {
    const catalog = await openCatalog(url);
    async function catchUp(after: string | undefined, skus?: string[]): Promise<string> {
      for (let cursor = after; ; ) {
        const page = await catalog.changes({ after: cursor });
        skus?.push(...page.changes.map(({ sku }) => sku));
        if (!page.more) return page.cursor;
        cursor = page.cursor;
      }
    }
    const cursor = await timed(() => catchUp(undefined));
    await catalog.import(file, { source: SOURCE, asOf: dateOf(1) });

    const times: number[] = [];
    let skus: string[] = [];
    for (let call = 0; call < WARM_UP + CALLS; call++) {
      skus = [];
      const start = performance.now();
      await catchUp(cursor, skus);
      times.push((performance.now() - start) / 1000);
    }
    await catalog.close();
    return { skus, seconds: median(times.slice(WARM_UP)) };
  },
);
