import assert from 'node:assert/strict';
import { skuOf } from '../feeds/part.ts';
import { ordinaryRange } from '../feeds/range.ts';
import { followDelta } from '../jobs/changes.ts';
import { measureImport } from '../measure.ts';
import { atMost, counted, figure, ratio } from '../report/figure.ts';
import type { Rig } from '../rig.ts';
import { SQL_STORES, type Suite } from '../suite.ts';

const PRODUCTS = { small: 10_000, large: 1_000_000 };
const CHANGES = 1000;

export const suite: Suite = {
  title: 'Changes',
  stores: SQL_STORES,
  optionsOf: () => [],

  async measure(rig) {
    const [small, large] = [await follow(rig, PRODUCTS.small), await follow(rig, PRODUCTS.large)];
    const label = (products: number): string =>
      `Following ${counted(rig.scaled(CHANGES))} changes among ${counted(rig.scaled(products))} products`;
    return [
      figure(label(PRODUCTS.small), small.seconds * 1000, 'ms'),
      figure(label(PRODUCTS.large), large.seconds * 1000, 'ms'),
      ratio('against the small catalog', large.seconds / small.seconds, atMost(2)),
      figure('Starting with every product of the large one', large.firstSeconds, 's'),
    ];
  },
};

function follow(rig: Rig, products: number) {
  const range = ordinaryRange(rig.scaled(products));
  const parts = range.listed.slice(0, rig.scaled(CHANGES));
  return rig.inEmptyStore(async (url) => {
    await measureImport(url, rig.feed({ range }));
    const { result, seconds } = await followDelta({ url, file: rig.feed({ range, parts, revisionOf: () => 1 }).file });
    assert.deepEqual(result.skus.sort(), parts.map(skuOf).sort());
    return { ...result, firstSeconds: seconds };
  });
}
