/** Reads the histories and past days of some parts, after many nights. It throws where one is not what the feeds gave. */
import assert from 'node:assert/strict';
import { openCatalog } from 'partline';
import { revisionIn } from '../feeds/editions.ts';
import { dateOf } from '../feeds/feed.ts';
import { describe } from '../feeds/part.ts';
import { ordinaryRange } from '../feeds/range.ts';
import { job } from '../job.ts';
import type { Life } from './ageing.ts';
import { takeOverClock } from './clock.ts';

interface Reading {
  url: string;
  life: Life;
  nights: number;
  parts: number;
}

/** Gives the milliseconds of each call. The first are those of a cold process. */
export const readThePast = job(import.meta.url, 'past', async ({ url, life, nights, parts }: Reading, timed) => {
  takeOverClock()(dateOf(nights));
  const catalog = await openCatalog(url);
  const times = { history: [] as number[], show: [] as number[] };
  async function timedAs<T>(name: keyof typeof times, call: () => Promise<T>): Promise<T> {
    const startedAt = performance.now();
    const result = await call();
    times[name].push(performance.now() - startedAt);
    return result;
  }
  await timed(async () => {
    for (const [at, part] of ordinaryRange(life.products).listed.slice(0, parts).entries()) {
      const night = Math.floor((at * nights) / parts) % nights;
      const { sku, price } = describe(part, revisionIn(life, night, part));
      const history = await timedAs('history', () => catalog.history(sku));
      assert.equal(history.filter(({ field }) => field === 'price').length, 1 + revisionIn(life, nights, part));
      const { product } = await timedAs('show', () => catalog.show(sku, { at: dateOf(night) }));
      assert.equal(Number(product?.price), Number(price));
    }
  });
  await catalog.close();
  return times;
});
