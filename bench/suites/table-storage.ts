import assert from 'node:assert/strict';
import { type Cost, openCatalog, type Usage } from 'partline';
import { editionOf, NIGHTLY } from '../feeds/editions.ts';
import type { Feed } from '../feeds/feed.ts';
import { ordinaryRange } from '../feeds/range.ts';
import { BATCH_ENTITIES, insertBatches } from '../jobs/bare-batches.ts';
import { measureImport } from '../measure.ts';
import { atLeast, atMost, counted, type Figure, figure, ratio } from '../report/figure.ts';
import type { Suite } from '../suite.ts';

/** The emulator slows with the size of a partition: three times as many take it over seven minutes. */
const ROWS = 10_000;
const ESTIMATED_PRODUCTS = 100_000_000;
/** The service's published limit for an account. Every entity that is read or written counts, in a batch too. */
const ENTITIES_A_SECOND = 20_000;

type Counts = Usage & Cost & Record<`${'night' | 'idle'}${'Requests' | 'Entities'}`, number>;

export const suite: Suite = {
  title: 'Table storage',
  stores: ['azure'],

  async measure(rig) {
    const rows = rig.scaled(ROWS);
    const range = ordinaryRange(rows);
    const feed = rig.feed({ range, full: true });
    const { content, outcome } = editionOf(range, NIGHTLY, 1);
    const night = rig.feed(content);
    const { seconds, bareRate, ...counts } = await rig.medians(async () => {
      const imported = await rig.inEmptyStore(async (url) => {
        const first = await importAndCount(url, feed);
        const changing = (await measureImport(url, night, { day: 1, outcome })).result.usage as Usage;
        const idle = (await measureImport(url, night, { day: 2, outcome: { updated: 0 } })).result.usage as Usage;
        return {
          ...first,
          nightRequests: changing.requests,
          nightEntities: entitiesIn(changing),
          idleRequests: idle.requests,
          idleEntities: entitiesIn(idle),
        };
      });
      const batches = Math.ceil(imported.entitiesWritten / BATCH_ENTITIES);
      // The service stores two bytes a character.
      const length = Math.round(imported.bytes / imported.entities / 2);
      const bare = await rig.inEmptyStore((url) => insertBatches({ url, batches, length }));
      return { ...imported, bareRate: (batches * BATCH_ENTITIES) / bare.seconds };
    });

    const changed = outcome.updated as number;
    const change = {
      requests: (counts.nightRequests - counts.idleRequests) / changed,
      entities: (counts.nightEntities - counts.idleEntities) / changed,
    };
    const rate = counts.entitiesWritten / seconds;
    return [
      figure(`Bare batches of ${BATCH_ENTITIES}`, bareRate, 'entities/s'),
      figure(`First import of ${counted(rows)} rows`, rate, 'entities/s'),
      ratio('against bare batches', rate / bareRate, atLeast(0.5)),
      figure('… in rows', rows / seconds, 'rows/s'),
      figure('… requests a product', counts.requests / rows, ''),
      figure('… entities written a product', counts.entitiesWritten / rows, '', atMost(10)),
      figure('… entities read a product', counts.entitiesRead / rows, ''),
      figure('… stored a product', counts.bytes / rows, 'bytes'),
      figure('The next night, 1% changed: requests', counts.nightRequests, ''),
      ratio('against the first import', counts.nightRequests / counts.requests, atMost(0.1)),
      figure('… entities read and written', counts.nightEntities, ''),
      ratio('against the first import', counts.nightEntities / entitiesIn(counts), atMost(0.1)),
      figure('A night without changes: requests', counts.idleRequests, ''),
      figure('… more for each changed product', change.requests, ''),
      figure('… entities for each changed product', change.entities, ''),
      ...estimate(counts, ESTIMATED_PRODUCTS / rows, change),
    ];
  },
};

async function importAndCount(url: string, feed: Feed): Promise<Usage & Cost & { seconds: number }> {
  const { seconds, result } = await measureImport(url, feed);
  const catalog = await openCatalog(url);
  const { cost } = await catalog.stats().finally(() => catalog.close());
  assert(result.usage && cost, 'Table storage counted nothing.');
  return { seconds, ...result.usage, ...cost };
}

function entitiesIn({ entitiesRead, entitiesWritten }: Usage): number {
  return entitiesRead + entitiesWritten;
}

function estimate(counts: Counts, factor: number, change: { requests: number; entities: number }): Figure[] {
  const { storagePrice, requestPrice } = counts;
  const gigabytes = (counts.bytes * factor) / 2 ** 30;
  const requests = counts.requests * factor;
  const changed = ESTIMATED_PRODUCTS / NIGHTLY.period;
  const hoursFor = (entities: number): number => entities / ENTITIES_A_SECOND / 3600;
  return [
    figure(
      `**Estimate** for ${counted(ESTIMATED_PRODUCTS)} products`,
      (counts.entities * factor) / 1e6,
      'million entities',
    ),
    figure('… stored', gigabytes, 'GiB'),
    figure(`… storage, at ${storagePrice} USD a GiB`, gigabytes * storagePrice, 'USD a month'),
    figure('… first import', requests / 1e6, 'million requests'),
    figure(`… their price, at ${requestPrice} USD for 10,000`, (requests / 10_000) * requestPrice, 'USD'),
    figure(
      `… its least time, at ${counted(ENTITIES_A_SECOND)} entities/s`,
      hoursFor(entitiesIn(counts) * factor),
      'hours',
    ),
    figure('… a night', (change.requests * changed) / 1e6, 'million requests'),
    figure('… its least time', hoursFor(change.entities * changed), 'hours'),
  ];
}
