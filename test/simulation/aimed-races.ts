// Races that need a safeguard which few seeds put to the test.
import { delta, full } from '../support/dated-feed.ts';
import { kindSetter, ranker, remover } from './deciding-jobs.ts';
import { type FeedFile, named } from './feeds/feed-file.ts';
import { expirer, importer, undoer } from './jobs.ts';
import { type Race, runRace } from './race.ts';

const PUMP = { sku: 'A', name: 'Pump', quantity: 4 };
const VALVE = { sku: 'B', name: 'Valve', quantity: 1 };
const [FIRST, SAME, SOLD_OUT, STILL_SOLD_OUT, RIVAL_NAME, RIVAL_STOCK] = named([
  full(1, [PUMP, VALVE]),
  full(4, [PUMP, VALVE]),
  full(2, [VALVE]),
  full(4, [VALVE]),
  delta(3, [{ sku: 'A', name: 'Rival' }], 'bolt'),
  delta(3, [{ sku: 'A', quantity: 9 }], 'bolt'),
]) as [FeedFile, FeedFile, FeedFile, FeedFile, FeedFile, FeedFile];

const [RIVAL_PRICE] = named([delta(4, [{ sku: 'A', price: 7 }], 'bolt')]) as [FeedFile];

const AT_40 = [{ sku: 'A', price: 40 }];
const [LIST, ANNOUNCEMENT, LIST_BEFORE, LIST_AFTER] = named([
  full(1, AT_40),
  delta(2, [{ sku: 'A', price: 44, price_from: '2020-01-04' }]),
  full(3, AT_40),
  full(5, AT_40),
]) as [FeedFile, FeedFile, FeedFile, FeedFile];

export const AIMED_RACES = {
  rankAndBack: {
    what: 'a change of rank that another, and a night that skips rows, overtake',
    before: [FIRST, RIVAL_NAME],
    jobs: () => [ranker('bolt', [0]), ranker('bolt', [-1]), importer(SAME)],
    feeds: [SAME],
  },
  rankBesideImport: {
    what: 'an import that a change of rank overtakes',
    before: [FIRST],
    jobs: () => [importer(RIVAL_NAME), ranker('acme', [1])],
    feeds: [RIVAL_NAME],
  },
  removalAfterExpiry: {
    what: 'a removal that an expiry overtakes',
    before: [RIVAL_NAME],
    jobs: () => [remover('bolt'), expirer(0)],
    feeds: [],
  },
  undoAfterExpiry: {
    what: 'an import that an expiry, a feed and its undo overtake',
    before: [RIVAL_NAME],
    jobs: () => [importer(FIRST), expirer(0), importer(RIVAL_PRICE), undoer(RIVAL_PRICE)],
    feeds: [FIRST, RIVAL_PRICE],
  },
  soldOut: {
    what: "a stock figure that another source's sold-out night overtakes",
    before: [FIRST, SOLD_OUT],
    jobs: () => [importer(RIVAL_STOCK), importer(STILL_SOLD_OUT)],
    feeds: [RIVAL_STOCK, STILL_SOLD_OUT],
  },
  kindBesideImport: {
    what: 'an import that a change of kind overtakes',
    before: [FIRST],
    jobs: () => [importer(RIVAL_STOCK), kindSetter('acme', ['supplier'])],
    feeds: [RIVAL_STOCK],
  },
  announcement: {
    what: 'an announced price that the same list overtakes, before its first day and after it',
    before: [LIST],
    jobs: () => [importer(ANNOUNCEMENT), importer(LIST_BEFORE), importer(LIST_AFTER)],
    feeds: [ANNOUNCEMENT, LIST_BEFORE, LIST_AFTER],
  },
} satisfies Record<string, Race>;

export async function stopAtEveryCall(name: keyof typeof AIMED_RACES): Promise<void> {
  for (let at = 0; (await runRace(AIMED_RACES[name], at)) > at; at++);
}
