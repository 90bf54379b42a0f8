import { expect, test } from 'vitest';
import { makeEdit, removeSource, setSource } from '../simulation/deciding-jobs.ts';
import { importFile, named } from '../simulation/feeds/feed-file.ts';
import { randomNights, randomOffers } from '../simulation/feeds/nights.ts';
import { expectSoundInOrder } from '../simulation/in-order.ts';
import { Testimony } from '../simulation/testimony.ts';
import { expectSound } from '../simulation/verdict.ts';
import { inAnyOrder } from '../support/any-order.ts';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { Dice } from '../support/dice.ts';
import { randomCorrection, randomKind, randomRank } from '../support/random-decisions.ts';
import { randomScenario, shuffledWithRepeats } from '../support/random-feeds.ts';
import { testSeeds } from '../support/slow.ts';
import { collect, comparable, replayedSnapshot, snapshotOf } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

forEachStore((store) => {
  const seeds = (first: number, quick: number, all: number) => ({
    first,
    quick: store.scaled(quick),
    all: store.scaled(all),
  });

  testSeeds('random feeds, shuffled and repeated, match the replay', seeds(1, 10, 150), async (seed) => {
    const { feeds, skus } = randomScenario(seed);
    const inOrder = await snapshotOf(await importFeeds(await store.open(), feeds), skus);
    expect(comparable(inOrder)).toEqual(replayedSnapshot(feeds, skus));

    const shuffled = await importFeeds(await store.open(), shuffledWithRepeats(feeds, seed));
    expect(await snapshotOf(shuffled, skus)).toEqual(inOrder);
    expect(await shuffled.check()).toMatchObject({ ok: true, damaged: 0, unfinishedFeeds: [] });
  });

  testSeeds('repeated nights, some of them late, match the replay', seeds(3001, 10, 30), async (seed) => {
    const dice = new Dice(seed);
    const { feeds, skus } = randomNights(dice, { maxSkus: 6, maxFeeds: 12 });
    const late = feeds.filter(() => dice.chance(25));
    const arrivals = [...feeds.filter((feed) => !late.includes(feed)), ...dice.shuffled(late)];
    await expectSoundInOrder(await store.open(), { feeds: arrivals, skus });
  });

  testSeeds(
    'nights, ranks, kinds, corrections and a removal, shuffled, match the replay',
    seeds(4001, 10, 15),
    async (seed) => {
      const dice = new Dice(seed);
      const nights = randomNights(dice, { maxSkus: 5, maxFeeds: 9 });
      const { feeds, skus } = nights;
      const [catalog, testimony] = [await store.open(), new Testimony()];
      const source = () => dice.pick(feeds).source;
      const steps = [
        ...feeds.map((feed) => () => importFile(catalog, feed)),
        ...dice.several(1, 3, () => () => setSource(catalog, source(), { rank: randomRank(dice) }, testimony)),
        ...dice.several(0, 3, () => () => setSource(catalog, source(), { kind: randomKind(dice) }, testimony)),
        ...dice.several(0, 1, () => () => removeSource(catalog, source(), testimony)),
        ...skus.flatMap((sku) => {
          const correction = randomCorrection(dice, sku, skus);
          const edits = dice.chance(25) ? [correction, { ...correction, value: null }] : [correction];
          return edits.map((edit) => () => makeEdit(catalog, edit, testimony));
        }),
      ];
      await catalog.create();
      for (const step of dice.shuffled<() => Promise<unknown>>(steps)) await step();
      await expectSound(catalog, nights, testimony);
    },
  );

  testSeeds('price lists and kinds give one catalog in any order, on any day', seeds(5001, 10, 60), async (seed) => {
    const dice = new Dice(seed);
    const lists = randomOffers(dice, { maxSkus: 4, maxFeeds: 10 });
    // Of two feeds with one time the later import wins, so each gets a time of its own.
    const feeds = lists.feeds.map((feed, at) => ({
      ...feed,
      asOf: new Date(Date.parse(feed.asOf) + at).toISOString(),
    }));
    const stated = ['acme', 'bolt', 'crank'].filter(() => dice.chance(70));
    const kinds = stated.map((source) => ({ source, kind: randomKind(dice) }));
    for (const isShuffled of [false, true]) {
      const [catalog, testimony] = [await store.open(), new Testimony()];
      const steps: (() => Promise<unknown>)[] = [
        ...kinds.map(
          ({ source, kind }) =>
            () =>
              setSource(catalog, source, { kind }, testimony),
        ),
        ...feeds.map((feed) => () => importFile(catalog, feed)),
      ];
      await catalog.create();
      for (const step of isShuffled ? dice.shuffled(steps) : steps) await step();
      await expectSound(catalog, { feeds, skus: lists.skus }, testimony);
    }
  });

  test('a correction of one offer leaves the product what an equal source says too, skipped rows or not', async () => {
    const pump = [{ sku: 'A', name: 'Pump' }];
    await inAnyOrder(store, [full(1, pump), delta(2, pump, 'bolt'), full(3, pump)], async (catalog) => {
      await catalog.correct('A', { source: 'acme', set: { name: 'Valve' }, why: 'misnamed' });
      const { product } = await catalog.resolve('A');
      expect(product).toMatchObject({ name: 'Pump', offers: [{ name: 'Valve' }, { name: 'Pump' }] });
    });
  });

  test('a corrected price keeps the currency that it met, whichever source shows later', async () => {
    const feeds = [
      delta(1, [{ sku: 'A', price: 7, currency: 'EUR' }]),
      delta(2, [{ sku: 'A', price: 9, currency: 'USD' }], 'bolt'),
    ];
    const catalog = await importFeeds(await store.open(), feeds.slice(0, 1));
    await catalog.correct('A', { set: { price: '5' }, why: 'agreed' });
    await importFeeds(catalog, feeds);
    const corrections = [{ sku: 'A', field: 'price', value: '5', currency: 'EUR' }];
    expect(await snapshotOf(catalog, ['A'])).toEqual(replayedSnapshot(feeds, ['A'], { corrections }));
  });

  testSeeds('random feeds, imported all at once, match the replay', seeds(1001, 10, 30), async (seed) => {
    const { feeds, skus } = randomScenario(seed);
    const url = await store.url();
    const [one, other] = [await store.open(url), await store.open(url)];
    await Promise.all(feeds.map((feed, index) => importFeed(index % 2 ? one : other, feed, { force: true })));

    expect(comparable(await snapshotOf(one, skus))).toEqual(replayedSnapshot(feeds, skus));
    const ids = (await collect(one.export())).map((product) => product.id);
    expect(new Set(ids).size).toBe(ids.length);
  });

  test('a nightly table of links, which random feeds seldom repeat, matches the replay', async () => {
    const links = [{ predecessor: 'A', successor: 'B' }];
    const feeds = named([delta(1, [{ sku: 'A' }]), full(1, links, 'bolt'), full(2, links, 'bolt')]);
    await expectSoundInOrder(await store.open(), { feeds, skus: ['A', 'B'] });
  });

  test('feeds of thousands of rows over the same few SKUs match the replay', async () => {
    const { feeds, skus } = randomScenario(2001, { maxSkus: 12, maxFeeds: 4, maxRows: store.scaled(6000) });
    const catalog = await importFeeds(await store.open(), shuffledWithRepeats(feeds, 1));
    expect(comparable(await snapshotOf(catalog, skus))).toEqual(replayedSnapshot(feeds, skus));
  });
});
