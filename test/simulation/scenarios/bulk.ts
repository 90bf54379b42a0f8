// Two sources share their parts, and one sends a stock file that begins with rejected rows, for which there are no items.
// Then a change of rank, an undo or a removal is written in bulk, where a run of absent items looks like a first import.
import { SIZES } from '../../../src/catalog/sizes.ts';
import { delta, full } from '../../support/dated-feed.ts';
import type { Dice } from '../../support/dice.ts';
import { ranker, remover } from '../deciding-jobs.ts';
import { describeFile, type FeedFile, importFile, named } from '../feeds/feed-file.ts';
import { catalogOn, checker, importer, undoer } from '../jobs.ts';
import { runAndRetry } from '../retrying.ts';
import { smallSizes } from '../small-sizes.ts';
import { expectSound } from '../verdict.ts';
import type { World } from '../world.ts';

const SKUS = ['A', 'B', 'C', 'D'];

export async function bulk(world: World, dice: Dice): Promise<void> {
  Object.assign(SIZES, smallSizes(dice));
  const pricedAt = (price: number) =>
    SKUS.filter((_, at) => at === 0 || dice.chance(80)).map((sku) => ({ sku, price }));
  const rejected = dice.several(2, 7, (at) => ({ sku: `0-${at}`, quantity: 'abc' }));
  const feeds = named([
    full(1, pricedAt(10)),
    full(2, [...rejected, ...SKUS.slice(dice.between(0, 3)).map((sku) => ({ sku, quantity: 4 }))]),
    dice.pick([full, delta])(3, pricedAt(20), 'bolt'),
  ]);
  world.schedule.push(JSON.stringify(SIZES), ...feeds.map(describeFile));

  const catalog = await catalogOn(world.store);
  const [late, ...early] = dice.shuffled(feeds) as [FeedFile, ...FeedFile[]];
  for (const feed of early) await importFile(catalog, feed);
  const change = dice.pick([ranker('acme', [5]), ranker('acme', [5]), undoer(dice.pick(early)), remover('acme')]);
  const jobs = [importer(late), { ...change, startsAt: dice.pick([0, 40, 1000, 1000]) }];
  await runAndRetry(world, dice.chance(50) ? [...jobs, checker([dice.between(0, 100)], dice.chance(30))] : jobs, dice);
  await expectSound(catalog, { feeds, skus: SKUS }, world.testimony);
}
