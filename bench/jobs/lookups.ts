/** Partline's short calls. They are timed after a warm-up, as in a server that has been running. */
import assert from 'node:assert/strict';
import { openCatalog, type Page } from 'partline';
import { openIds } from 'partline/ids';
import { job } from '../job.ts';

interface Resolves {
  url: string;
  warmUp: string[];
  skus: string[];
}

/** Gives each SKU's `current`. */
export const resolveEach = job(import.meta.url, 'resolve', async ({ url, warmUp, skus }: Resolves, timed) => {
  const catalog = await openCatalog(url);
  async function resolve(asked: string[]): Promise<string[][]> {
    const answers: string[][] = [];
    for (const sku of asked) answers.push((await catalog.resolve(sku)).current);
    return answers;
  }
  await resolve(warmUp);
  const answers = await timed(() => resolve(skus));
  await catalog.close();
  return answers;
});

interface Pages {
  url: string;
  category: string;
  limit: number;
  after: string | undefined;
  times: number;
}

/** Reads one page many times, and gives its SKUs. */
export const listPage = job(import.meta.url, 'list', async ({ url, times, ...options }: Pages, timed) => {
  const catalog = await openCatalog(url);
  async function list(): Promise<Page> {
    for (let time = 1; time < times; time++) await catalog.list(options);
    return catalog.list(options);
  }
  await list();
  const { products } = await timed(list);
  await catalog.close();
  return products.map(({ sku }) => sku);
});

export const drawIds = job(import.meta.url, 'ids', async ({ url, count }: { url: string; count: number }, timed) => {
  const ids = await openIds(url);
  const sequence = ids.sequence('orders');
  const drawn = new Float64Array(2 * count);
  async function draw(from: number): Promise<void> {
    for (let at = from; at < from + count; at++) drawn[at] = await sequence.next();
  }
  await draw(0);
  await timed(() => draw(count));
  await ids.close();
  assert(
    drawn.sort().every((id, at) => id > (drawn[at - 1] ?? 0)),
    'An id was given twice.',
  );
});
