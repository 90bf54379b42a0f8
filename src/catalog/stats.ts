import type { Cost, FeedSummary, Stats, StatsOptions } from '../model/schemas/index.ts';
import { DAY_MS } from '../model/time.ts';
import type { Meter } from '../stores/store.ts';
import { listFeeds } from './history/feed-details.ts';
import type { Services } from './services.ts';

const MONTH_MS = 30 * DAY_MS;
const GIGABYTE = 2 ** 30;

export async function stats(services: Services, options: StatsOptions): Promise<Stats> {
  const { store } = services;
  const { storagePrice = 0.045, requestPrice = 0.00036 } = options;
  const { states, links, categories, types, warehouses } = await store.totals();
  const history = await listFeeds(services, {});
  return {
    products: states.active + states.discontinued,
    ...states,
    links,
    categories: categories.length,
    types: types.length,
    warehouses: warehouses.length,
    sources: (await (await services.journal.read()).sources()).filter(({ known }) => known).length,
    feeds: history.filter(({ error }) => !error).length,
    ...(store.meter && { cost: await costOf(store.meter, history, storagePrice, requestPrice) }),
  };
}

async function costOf(meter: Meter, history: FeedSummary[], storagePrice: number, requestPrice: number): Promise<Cost> {
  const { entities, bytes } = await meter.size();
  const recent = history.filter(({ startedAt }) => Date.now() - Date.parse(startedAt) < MONTH_MS);
  const importRequests = recent.reduce((sum, { requests }) => sum + requests, 0);
  const [storage, imports] = [(bytes / GIGABYTE) * storagePrice, (importRequests / 10_000) * requestPrice];
  return { entities, bytes, importRequests, storagePrice, requestPrice, storage, imports, monthly: storage + imports };
}
