/** Many imports in one process, whose clock moves on to each feed's time. */
import { type Catalog, openCatalog } from 'partline';
import { editionOf, type Turnover } from '../feeds/editions.ts';
import { dateOf, SOURCE, writeFeed } from '../feeds/feed.ts';
import { ordinaryRange } from '../feeds/range.ts';
import { job } from '../job.ts';
import { verifyReports } from '../verify.ts';
import { takeOverClock } from './clock.ts';

/** What a catalog goes through. */
export interface Life extends Turnover {
  products: number;
  feedsADay: number;
  /** The keep time, unless it is the default. */
  keep?: string;
}

/** The editions that a store gets next. Edition 0 is its first import. */
export interface Stretch {
  url: string;
  first: number;
  last: number;
}

interface Ageing {
  life: Life;
  file: string;
  stretches: Stretch[];
}

/**
 * Gives the seconds of each stretch's imports. The stretches take turns and end together, so that at their ends a warm
 * process and a busy machine are the same to all.
 */
export const importInTurns = job(import.meta.url, 'ageing', async ({ life, file, stretches }: Ageing, timed) => {
  const setClock = takeOverClock();
  const range = ordinaryRange(life.products);

  async function importEdition(catalog: Catalog, edition: number): Promise<number> {
    const { content, outcome } = editionOf(range, life, edition);
    const feed = writeFeed(file, content);
    const asOf = dateOf(edition / life.feedsADay);
    setClock(asOf);
    if (edition === 0 && life.keep) await catalog.settings({ keep: life.keep });
    const startedAt = performance.now();
    const report = await catalog.import(file, { source: SOURCE, asOf, full: feed.full });
    const seconds = (performance.now() - startedAt) / 1000;
    verifyReports([report], feed, outcome);
    return seconds;
  }

  const stores = await Promise.all(
    stretches.map(async (stretch) => ({
      ...stretch,
      catalog: await openCatalog(stretch.url),
      seconds: [] as number[],
    })),
  );
  await timed(async () => {
    for (let left = Math.max(...stretches.map(({ first, last }) => last - first)); left >= 0; left--) {
      for (const { catalog, first, last, seconds } of stores) {
        if (last - left >= first) seconds.push(await importEdition(catalog, last - left));
      }
    }
  });
  await Promise.all(stores.map(({ catalog }) => catalog.close()));
  return stores.map(({ seconds }) => seconds);
});
