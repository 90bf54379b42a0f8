/**
 * The change feed. A *pass* gives every product whose export may have changed between two checkpoints, as it is now. A
 * pass is read from the store in *batches*, and each call returns one *page* of a batch.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { throwIfAborted } from '../../model/errors.ts';
import { textIn } from '../../model/items/facts.ts';
import { type Item, isListed } from '../../model/items/item.ts';
import type { Chains } from '../../model/links/chains.ts';
import type { Node } from '../../model/links/link-graph.ts';
import type { ChangedProduct, ChangedProducts, ChangesOptions } from '../../model/schemas/index.ts';
import { changedAt, isWithin } from '../../model/search/tags.ts';
import { exportedProduct } from '../read/export.ts';
import type { Services } from '../services.ts';
import { readAllProducts, readChanged } from './batches.ts';
import { checkpointOf, rangesBetween } from './checkpoints.ts';
import { cursorOf, positionIn } from './cursor.ts';
import { readAheadOf } from './read-ahead.ts';

const DEFAULT_PAGE = 1000;
const POLL_EVERY_MS = 500;

export async function changes(services: Services, options: ChangesOptions): Promise<ChangedProducts> {
  const { limit = DEFAULT_PAGE, wait = 0, signal } = options;
  const deadline = performance.now() + wait * 1000;
  for (let { after } = options; ; ) {
    throwIfAborted(signal);
    const page = await pageAfter(services, after, limit);
    if (page.changes.length > 0 || (!page.more && performance.now() >= deadline)) return page;
    if (!page.more) await sleep(Math.min(POLL_EVERY_MS, deadline - performance.now()));
    after = page.cursor;
  }
}

async function pageAfter(services: Services, after: string | undefined, limit: number): Promise<ChangedProducts> {
  const { store, journal } = services;
  const view = await journal.read();
  const position = after === undefined ? {} : await positionIn(view, after);
  const now = await checkpointOf(store, view);
  const { from, to = now } = position;
  // The cursor of a follower who has seen everything changes with every write, so it serves as the catalog's version.
  const version = await cursorOf(view, { from: now });

  // A migration may change every product without a write, so the pass that crosses it gives them all.
  const { migratedAt = 0, fillingStep = 0 } = view.state;
  const crossesMigration = from !== undefined && from.step < migratedAt && migratedAt <= to.step;
  const ranges = from && rangesBetween(from, to);
  const crossesFilling = ranges?.some((range) => isWithin(changedAt(fillingStep).from, range));

  const readAhead = readAheadOf(store);
  let { batch, offset = 0 } = readAhead.find(after, version) ?? {};
  if (!batch || offset === batch.items.length) {
    // Each batch reads its chains anew. Making it as large as the longest of them keeps a pass's cost linear.
    const size = limit * Math.max(1, Math.ceil((batch?.overhead ?? 0) / limit));
    batch = await (ranges && !crossesMigration && !crossesFilling
      ? readChanged(store, ranges, to.day, position, size)
      : readAllProducts(store, to.day, position, size));
    offset = 0;
    // A cursor from before the first feed stands for an empty mirror, so it must not come with that feed's products.
    if (to.feed === 0 && batch.items.length > 0 && (await journal.read()).state.lastFeed > 0)
      return pageAfter(services, undefined, limit);
  }

  const items = batch.items.slice(offset, offset + limit);
  offset += items.length;
  const rest = offset < batch.items.length ? { ...batch.tags, key: items.at(-1)?.key } : batch.next;
  const cursor = await cursorOf(view, rest ? { from, to, ...rest } : { from: to });
  if (rest) readAhead.keep(cursor, { batch, offset, version });
  // What was written since this pass began needs another pass.
  const isBehind = rangesBetween(to, now).length > 0;
  const removedOf = (item: Item): readonly string[] =>
    crossesMigration ? otherSpellingsOf(item) : (from && item.facts.changed?.gone) || [];
  return { changes: linesFor(items, batch.chains, removedOf), cursor, more: rest !== undefined || isBehind };
}

/** An item's old spellings are removed first, so that a mirror which ignores letter case ends up with the product. */
function linesFor(
  items: readonly Item[],
  chains: Chains,
  removedOf: (item: Item) => readonly string[],
): ChangedProduct[] {
  return items.flatMap((item) => {
    const lines: ChangedProduct[] = removedOf(item).map((sku) => ({ sku, product: null }));
    if (!isListed(item)) return lines;
    const product = exportedProduct(item, chains.node(item.key) as Node, chains);
    return [...lines, { sku: product.sku, product }];
  });
}

/** Before the migration, another of its sources may have spelled the product. */
function otherSpellingsOf(item: Item): string[] {
  const { changed, contributions } = item.facts;
  const spellings = new Set([...(changed?.gone ?? []), ...contributions.flatMap((one) => textIn(one, 'sku') ?? [])]);
  return [...spellings].filter((sku) => !isListed(item) || sku !== item.view.sku);
}
