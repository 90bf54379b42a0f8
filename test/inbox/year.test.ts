import { appendFileSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HOUR, setClock } from '../catalog/clock.ts';
import { SLOW } from '../support/slow.ts';
import { day, list, receiver, site, twoPrices } from './site.ts';

const PARTS = 30;
const [HALF_WRITTEN, CUT_IN_A_PRICE, CUT_AFTER_A_ROW, RENAMED, ANSWERED] = [40, 90, 140, 200, 203];
const SILENT = { from: 260, until: 300 };

test(
  'a year of nights needs one answer, gives one alert for each trouble, and writes nothing wrong',
  SLOW,
  async () => {
    setClock(+day(1));
    const [{ catalog, inbox, put, run, files }, hook] = [await site(), await receiver()];
    await catalog.setSource('acme', { expectEvery: '1w' });
    await catalog.setSource('bolt', { sends: 'delta', kind: 'supplier', expectEvery: '10d' });
    const alerts: string[] = [];
    let [sent, lastWhole] = [0, 0];
    const centsOf = (night: number) => 11 + (night % 9);

    async function look(night: number, minutes: number) {
      setClock(+day(night) + (minutes * HOUR) / 60);
      await run();
      for (const { kind, source } of await catalog.notifier(hook.url).send()) alerts.push(`${night} ${kind} ${source}`);
      // Every price is that of the last list that came whole and was understood, and no part is dropped.
      const { products } = await catalog.list({ source: 'acme', status: 'active' });
      const markup = lastWhole >= RENAMED ? 1 : 0;
      expect(
        products.map(({ price }) => price),
        `night ${night}`,
      ).toEqual(Array.from({ length: PARTS }, (_, n) => `${20 + n + markup}.${centsOf(lastWhole)}`));
    }

    for (let night = 1; night <= 365; night++) {
      const whole = (night < RENAMED ? list : twoPrices)(PARTS, centsOf(night));
      const cutAt = {
        [HALF_WRITTEN]: whole.length / 2,
        [CUT_IN_A_PRICE]: -2,
        [CUT_AFTER_A_ROW]: whole.indexOf('P110'),
      }[night];
      const path = put('acme/prices.csv', whole.slice(0, cutAt), day(night));
      sent++;
      if (night % 7 === 1 && (night < SILENT.from || night > SILENT.until)) {
        put('bolt/stock.csv', `sku,stock\nB1,${night}\n`, day(night));
        sent++;
      }
      if (night === HALF_WRITTEN) {
        await look(night, 5);
        appendFileSync(path, whole.slice(cutAt));
        utimesSync(path, day(night), new Date());
      }
      if (night === ANSWERED) await inbox.answer((await inbox.waiting())[0].file, { map: { price: 'Net 2' } });
      if (night !== CUT_IN_A_PRICE && night !== CUT_AFTER_A_ROW && (night < RENAMED || night >= ANSWERED))
        lastWhole = night;
      await look(night, 60);
    }

    expect(alerts).toEqual(['90 waiting acme', '140 held acme', '200 held acme', '263 overdue bolt']);
    expect(hook.posts).toHaveLength(alerts.length);
    expect(files()).toHaveLength(sent);
    expect(files().filter((file) => !file.includes('/done/'))).toEqual(Array(2).fill('acme/outdated/prices.csv'));
    expect([(await catalog.status()).ok, (await catalog.check()).ok]).toEqual([true, true]);
  },
);
