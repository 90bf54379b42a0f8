import { NIGHTLY } from '../feeds/editions.ts';
import { readThePast } from '../jobs/past.ts';
import { age, NO_LARGER, type Scenario } from '../lifetime.ts';
import { figure, under } from '../report/figure.ts';
import { median } from '../statistics.ts';
import { SQL_STORES, type Suite } from '../suite.ts';

const PRODUCTS = 5000;
const PARTS_READ = 200;
const QUICK = under(100);

export const suite: Suite = {
  title: 'Age',
  stores: SQL_STORES,
  optionsOf: () => [],

  measure(rig) {
    const nights = rig.scaled(365);
    const life = { products: rig.scaled(PRODUCTS), feedsADay: 1, ...NIGHTLY };
    const scenario: Scenario = {
      label: `${nights} nightly full feeds`,
      life,
      feeds: nights,
      compared: rig.scaled(13),
      sizeTarget: NO_LARGER,
    };
    return rig.inEmptyStore(async (old) => {
      const figures = await rig.inEmptyStore((young) => age(rig, scenario, old, young));
      const { result } = await readThePast({ url: old, life, nights, parts: PARTS_READ });
      const times = (label: string, milliseconds: number[]) => [
        figure(label, median(milliseconds), 'ms'),
        figure('… the slowest', Math.max(...milliseconds), 'ms', QUICK),
      ];
      return [
        ...figures,
        ...times('`history` of a part', result.history),
        ...times('`show` for a past day', result.show),
      ];
    });
  },
};
