// A catalog, its translation and an update that needs its groups come in any order, race and are killed.
// Whenever `status` names nothing as unfinished, the products must be those that the files which are in give.
import assert from 'node:assert/strict';
import type { Catalog } from '../../../src/index.ts';
import type { Dice } from '../../support/dice.ts';
import { collect } from '../../support/snapshot.ts';
import { MINUTE_MS } from '../clock.ts';
import { oneMishapEach } from '../directors.ts';
import { articlesOf, type Edition, randomEditions, xmlOf } from '../feeds/bmecat-editions.ts';
import { fileOf } from '../feeds/feed-file.ts';
import { caller, catalogOn, codeOf, type Job, meddler } from '../jobs.ts';
import { IMPORT_CALLS, runCalmly } from '../retrying.ts';
import { expectNoDamage, expectSame } from '../verdict.ts';
import type { World } from '../world.ts';

export async function bmecat(world: World, dice: Dice): Promise<void> {
  const editions = randomEditions(dice);
  world.schedule.push(JSON.stringify(editions));
  const catalog = await catalogOn(world.store);
  await catalog.create();

  const gap = dice.pick([0, 30, 1000]);
  const jobs = dice.shuffled(editions).map((edition, index) => ({ ...importerOf(edition), startsAt: index * gap }));
  // An import that has another feed read again makes about twice the calls.
  const interrupted = await world.round(jobs, oneMishapEach(dice, 2 * IMPORT_CALLS));
  if (await isSettled(catalog))
    await expectArticles(catalog, editions, 'Nothing is unfinished, yet the articles differ');

  const recovery = dice.pick(['import again', 'finish', 'finish interrupted']);
  if (recovery === 'import again') await runCalmly(world, interrupted, dice);
  if (recovery === 'finish') await runCalmly(world, [meddler()], dice);
  else {
    world.wait(3 * MINUTE_MS);
    if (!(await isSettled(catalog))) await catalog.finishInterrupted();
  }
  assert(await isSettled(catalog), `A feed is left unfinished after "${recovery}".`);
  await expectArticles(catalog, editions, `The articles after "${recovery}"`);
  await expectNoDamage(catalog);
}

/** The arrival of its catalog may close a feed under the process that writes it. */
function importerOf(edition: Edition): Job {
  return caller(`import ${edition.name}`, (catalog) =>
    catalog.import(fileOf(edition.name, xmlOf(edition))).catch((error) => {
      if (codeOf(error) !== 'FEED_CLOSED' || edition.name === 'catalog.xml') throw error;
    }),
  );
}

async function isSettled(catalog: Catalog): Promise<boolean> {
  const { concerns, running = [] } = await catalog.status();
  return running.length === 0 && concerns.every(({ kind }) => kind === 'failed');
}

async function expectArticles(catalog: Catalog, editions: readonly Edition[], what: string): Promise<void> {
  const came = (await catalog.feeds()).filter(({ state }) => state !== 'failed').map(({ files }) => files[0]);
  const articles = (await collect(catalog.export())).map(({ sku, name, price, category, status, attributes }) => {
    return { sku, name, price, category, status, englishName: attributes['Name (en)'] };
  });
  expectSame(articles, articlesOf(editions.filter(({ name }) => came.includes(name))), what);
}
