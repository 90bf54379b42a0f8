/** What a distributor did under format 2. The fixtures hold the outcome, so any change here needs new ones. */
import type { Catalog } from '../../../src/index.ts';
import { day } from '../../support/dated-feed.ts';
import { collect } from '../../support/snapshot.ts';
import { cutNight, type FeedOfLines, HELD, send, slowNight, THEN, UNFINISHED } from '../past.ts';

function csv(source: string, n: number, full: boolean, lines: string[]): FeedOfLines {
  return { name: `${source}.csv`, lines, source, full, asOf: day(n) };
}

export const ACME_ROWS = {
  pump: 'PUMP,Water pump,Acme,9,1,eur,4,PUMP-2,red',
  newPump: 'PUMP-2,Water pump II,Acme,12.5,1,€,7,,',
  screw: 'SCREW,Screw,Acme,12.5,100,eur,900,,',
  filter: '55501,Oil filter,Bosch,5,1,EUR,2,,',
};
const ACME_HEADER = 'SKU,Name,Brand,Price,Preiseinheit,Currency,Stock,Successor,Colour';
export const acmeFeed = (n: number, full: boolean, rows: string[]) => csv('acme', n, full, [ACME_HEADER, ...rows]);

export const TIERS_ROWS = { washer: 'WASHER,Washer,0.98,0.83', gasket: 'GASKET,Gasket,2,1.5' };
export const tiersFeed = (n: number, full: boolean, rows: string[]) =>
  csv('tiers', n, full, ['SKU,Name,Price 1+,Price 10+', ...rows]);

/** Only its saved options say which column is the price. */
export const boltFeed = (n: number, pumpPrice: number) =>
  csv('bolt', n, true, [
    'SKU,Name,Brand,Zed,Stock',
    `PUMP,Water pump,Acme,${pumpPrice},500`,
    '55501,Air filter,Mann,6,30',
  ]);

function bmecat(n: number, transaction: string, product: string): FeedOfLines {
  const header = '<HEADER><CATALOG><LANGUAGE>eng</LANGUAGE><CURRENCY>EUR</CURRENCY></CATALOG></HEADER>';
  const body = `<${transaction}><PRODUCT><SUPPLIER_PID>CABLE</SUPPLIER_PID>${product}</PRODUCT></${transaction}>`;
  return {
    name: 'wires.xml',
    lines: [`<BMECAT version="2005">${header}${body}</BMECAT>`],
    source: 'wires',
    asOf: day(n),
  };
}
const priced = (amount: number) =>
  `<PRODUCT_PRICE_DETAILS><PRODUCT_PRICE price_type="net_list"><PRICE_AMOUNT>${amount}</PRICE_AMOUNT></PRODUCT_PRICE></PRODUCT_PRICE_DETAILS>`;
const CABLE = `<PRODUCT_DETAILS><DESCRIPTION_SHORT>Cable</DESCRIPTION_SHORT></PRODUCT_DETAILS>
  <PRODUCT_ORDER_DETAILS><PRICE_QUANTITY>100</PRICE_QUANTITY></PRODUCT_ORDER_DETAILS>`;
/** It does not say for how many pieces it quotes. */
export const cableUpdate = (n: number, amount: number) => bmecat(n, 'T_UPDATE_PRICES', priced(amount));

/** A follower's cursor, and the numbers that its mirror held then. */
export interface Follower {
  cursor: string;
  skus: string[];
}

export interface Past {
  feeds: Record<'firstNight' | 'lastNight' | 'breaks' | 'cableUpdate' | 'held' | 'unfinished', number>;
  followers: Record<'behind' | 'inFirstPass' | 'inLaterPass' | 'upToDate', Follower>;
}

async function follow(catalog: Catalog, from: Follower | undefined, limit?: number): Promise<Follower> {
  const { changes, cursor } = await catalog.changes({ after: from?.cursor, limit });
  const skus = new Set(from?.skus);
  for (const { sku, product } of changes) product ? skus.add(sku) : skus.delete(sku);
  return { cursor, skus: [...skus] };
}

export async function liveThePast(
  catalog: Catalog,
  archiveUrl: string,
  setClock: (time: string) => void,
): Promise<Past> {
  const numberOf = async (feed: FeedOfLines, options = {}) => (await send(catalog, feed, options)).feed;
  // These two expire, so that only their sources' bases hold them.
  setClock(day(-20));
  await send(catalog, acmeFeed(-20, false, ['CLIP,Clip,Acme,40,1000,eur,,,']));
  await send(catalog, tiersFeed(-20, false, ['RIVET,Rivet,0.3,0.2']));
  setClock(THEN);
  await catalog.settings({ keep: '14d' });

  const { pump, ...others } = ACME_ROWS;
  const firstNight = await numberOf(acmeFeed(1, true, [pump.replace(',9,', ',7,'), ...Object.values(others)]));
  const lastNight = await numberOf(acmeFeed(5, true, Object.values(ACME_ROWS)));
  await send(catalog, boltFeed(4, 6), { map: { price: 'Zed' }, save: true });
  await catalog.setSource('bolt', { rank: -1 });
  await catalog.correct('PUMP-2', { set: { price: '11' }, why: 'Agreed' });

  await send(catalog, tiersFeed(1, true, ['WASHER,Washer,1,0.9', TIERS_ROWS.gasket]));
  const breaks = await numberOf(tiersFeed(5, true, [TIERS_ROWS.washer]));
  await catalog.archive({ before: day(-5) });
  await catalog.archive({ before: day(2), to: archiveUrl });

  await send(catalog, bmecat(1, 'T_NEW_CATALOG', CABLE + priced(50)));
  const update = await numberOf(cableUpdate(5, 60));

  await send(catalog, csv('gone', 6, false, ['SKU,Name', 'GHOST,Ghost']));
  await catalog.setSource('gone', { rank: 2 });
  const behind = await follow(catalog, undefined);
  await catalog.removeSource('gone');

  await send(catalog, cutNight(1, 14, 1));
  const held = await numberOf(HELD);
  await send(catalog, slowNight(1, 7, 1));
  const unfinished = await numberOf(UNFINISHED, { shard: '1/2' });

  const followers = {
    behind,
    inFirstPass: await follow(catalog, undefined, 3),
    inLaterPass: await follow(catalog, behind, 3),
    upToDate: await follow(catalog, undefined),
  };
  return { feeds: { firstNight, lastNight, breaks, cableUpdate: update, held, unfinished }, followers };
}

export async function answersOf(catalog: Catalog) {
  return {
    export: await collect(catalog.export({ archived: true })),
    history: await Promise.all(['PUMP', 'PUMP-2', 'WASHER', 'CABLE'].map((sku) => catalog.history(sku))),
    corrections: await collect(catalog.corrections()),
    sources: (await catalog.sources()).map(({ lastFeed, ...source }) => source),
    // Requests differ between stores.
    summaries: (await catalog.feeds()).map(({ requests, ...feed }) => feed),
  };
}

export type Answers = Past & Awaited<ReturnType<typeof answersOf>>;
