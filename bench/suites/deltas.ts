import { age, NO_LARGER, type Scenario } from '../lifetime.ts';
import { counted, type Figure } from '../report/figure.ts';
import { SQL_STORES, type Suite } from '../suite.ts';

const PRODUCTS = 10_000;
/** More than the guard lets pass unseen. */
const DELTA_ROWS = 20;
/** Shorter than the default, so that deltas expire well before halfway. */
const KEEP = '14d';

export const suite: Suite = {
  title: 'Many deltas',
  stores: SQL_STORES,
  optionsOf: () => [],

  async measure(rig) {
    const [products, deltas] = [rig.scaled(PRODUCTS), rig.scaled(10_000)];
    const deltasAt = (pace: string, feedsADay: number): Scenario => ({
      label: `${counted(deltas)} deltas, ${pace}`,
      life: { products, feedsADay, full: false, period: Math.ceil(products / DELTA_ROWS), keep: KEEP },
      feeds: deltas,
      compared: rig.scaled(500),
    });
    const scenarios = [
      { ...deltasAt('one every 15 minutes', 96), sizeTarget: NO_LARGER },
      deltasAt('one a minute', 1440),
    ];
    const figures: Figure[] = [];
    for (const scenario of scenarios) {
      figures.push(...(await rig.inEmptyStore((old) => rig.inEmptyStore((young) => age(rig, scenario, old, young)))));
    }
    return figures;
  },
};
