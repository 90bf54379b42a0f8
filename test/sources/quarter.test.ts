// A distributor's quarter on a moved clock: an ERP's stock in each working hour, and five suppliers' weekly lists.
// Each week's plans are compared with figures that are worked out here, in whole hundredths of a cent.
import { expect, test } from 'vitest';
import { withChoice } from '../../src/index.ts';
import { HOUR, setClock } from '../catalog/clock.ts';
import { fileOf } from '../support/files.ts';
import { Mirror } from '../support/mirror.ts';
import { SLOW } from '../support/slow.ts';
import { forEachStore } from '../support/stores.ts';

const START = Date.UTC(2026, 0, 5);
const WEEK = 7 * 24 * HOUR;
const PARTS = Array.from({ length: 24 }, (_, at) => at + 1);
const RATES = { EUR: 100, PLN: 23, USD: 90 };
/** Only Schraube sells these, and it gives them new numbers in this week. */
const [RENUMBERED, RENUMBERING_WEEK] = [[23, 24], 8];

const dayOf = (week, days = 0) => new Date(START + week * WEEK + days * 24 * HOUR).toISOString().slice(0, 10);
const german = (day) => day.split('-').reverse().join('.');
const money = (cents, mark = '.') => (cents / 100).toFixed(2).replace('.', mark);
const table = (header, rows, separator = ',') => [header, ...rows.map((cells) => cells.join(separator)), ''].join('\n');
const oldSku = (n) => `WP-${1000 + n}`;
const skuOf = (n, week) => (RENUMBERED.includes(n) && week >= RENUMBERING_WEEK ? `NX-${1000 + n}` : oldSku(n));
const shared = PARTS.filter((n) => !RENUMBERED.includes(n));
const onShelf = (n, hour) => ({ Berlin: (n * 7 + hour) % 5, Leipzig: (n + Math.floor(hour / 3)) % 4 });

/** `offer` gives the least order, the multiple and the price of a piece at a quantity, or nothing where there is no offer. */
const SUPPLIERS = {
  // A list price with a discount. The next list is announced three weeks ahead, while the weekly ones keep the old prices.
  nordteil: {
    currency: 'EUR',
    files(week) {
      const header = 'Artikelnummer;Bezeichnung;Listenpreis EUR;Rabatt %;Lieferzeit (Tage);Bestand';
      const rows = (list) =>
        shared.map((n) => [
          oldSku(n),
          `Wasserpumpe Typ ${n}`,
          money(list + 130 * n, ','),
          30 + (n % 3) * 5,
          2,
          400 + n,
        ]);
      const announced = table(
        `${header};Gültig ab`,
        rows(1650).map((cells) => [...cells, german(dayOf(6))]),
        ';',
      );
      // Week 6 brings no list, so the price turns with no import.
      const weekly = week === 6 ? [] : [[table(header, rows(week < 6 ? 1500 : 1650), ';'), { full: true }]];
      return week === 3 ? [...weekly, [announced, {}]] : weekly;
    },
    offer: (n, week) =>
      shared.includes(n) && { price: () => ((week < 6 ? 1500 : 1650) + 130 * n) * (70 - (n % 3) * 5) },
  },
  // Net prices that drift, and a warehouse with the name of ours. It drops a part in week 4.
  polmot: {
    currency: 'PLN',
    files(week) {
      const rows = shared
        .filter((n) => this.offer(n, week))
        .map((n) => [oldSku(n), `Pompa wody ${n}`, money(4300 + 370 * n + 11 * week), 'Berlin', 900]);
      return [[table('Kod towaru,Nazwa,Cena netto PLN,Magazyn,Stan', rows), { full: true }]];
    },
    offer: (n, week) =>
      shared.includes(n) && !(n === 5 && week >= 4) && { price: () => (4300 + 370 * n + 11 * week) * 100 },
  },
  // Breaks. It discontinues a part in week 7.
  lakeside: {
    currency: 'USD',
    files(week) {
      const rows = shared.map((n) => [
        oldSku(n),
        `Water pump ${n}`,
        ...[1400, 1150, 700].map((base) => money(base + 95 * n)),
        'USD',
        n === 9 && week >= 7 ? 'discontinued' : 'active',
      ]);
      return [[table('Part Number,Description,Price 1+,Price 10+,Price 100+,Currency,Status', rows), { full: true }]];
    },
    offer: (n, week) =>
      shared.includes(n) &&
      !(n === 9 && week >= 7) && {
        price: (pieces) => ((pieces < 10 ? 1400 : pieces < 100 ? 1150 : 700) + 95 * n) * 100,
      },
  },
  // Prices with tax, a least order and a multiple.
  alpen: {
    currency: 'EUR',
    files() {
      const rows = shared.map((n) => [oldSku(n), `Pump ${n}`, money(((900 + 85 * n) * 12) / 10), 12, 6]);
      return [[table('SKU,Name,Price incl. 20% VAT (EUR),MOQ,Order multiple', rows), { full: true }]];
    },
    offer: (n) => shared.includes(n) && { least: 12, multiple: 6, price: () => (900 + 85 * n) * 100 },
  },
  // Prices for a hundred, in lists that come seldom. The second comes two weeks before its day, which only the letter names.
  schraube: {
    currency: 'EUR',
    files(week) {
      const rows = (base) =>
        PARTS.map((n) => [
          skuOf(n, week),
          `Pumpe ${n}`,
          money(base + 9001 * n, ','),
          100,
          skuOf(n, week) === oldSku(n) ? '' : oldSku(n),
        ]);
      const list = (base) => table('Artikelnummer;Bezeichnung;Preis EUR;Preiseinheit;Vorgänger', rows(base), ';');
      if (week === 9) return [[list(99_000), { full: true, priceFrom: dayOf(11) }]];
      return week === 0 || week === RENUMBERING_WEEK ? [[list(105_000), { full: true }]] : [];
    },
    offer: (n, week) => ({ price: () => (week < 11 ? 105_000 : 99_000) + 9001 * n }),
  },
};

function expectedOrders(n, week, short) {
  const lines = Object.entries(SUPPLIERS).flatMap(([source, { currency, offer }]) => {
    const terms = offer(n, week);
    if (!terms) return [];
    const { least = 1, multiple = 1, price } = terms;
    const quantity = Math.ceil(Math.max(short, least) / multiple) * multiple;
    return { source, currency, quantity, price: price(quantity), total: quantity * price(quantity) };
  });
  const worth = ({ total, currency }) => total * RATES[currency];
  return lines
    .sort((a, b) => worth(a) - worth(b) || a.source.localeCompare(b.source))
    .map((line) => ({
      ...line,
      sku: skuOf(n, week),
      price: String(line.price / 10_000),
      total: String(line.total / 10_000),
    }));
}

forEachStore(
  (store) => {
    test("a quarter's plans are right, and no source is asked the same twice", {
      ...SLOW,
      timeout: 600_000,
    }, async () => {
      setClock(START);
      const catalog = await store.open();
      await catalog.settings({ rate: { EUR: '1', PLN: '0.23', USD: '0.9' } });
      const [asked, mirror] = [[], new Mirror()];
      const send = async (source, content, options) => {
        const given = { source, ...options };
        let report = await catalog.import(fileOf(content), given);
        if (report.questions.length > 0) {
          asked.push(...report.questions.map(({ about }) => `${about} of ${source}`));
          const answers = report.questions.reduce((all, { choices }) => withChoice(all, choices[0].options), given);
          report = await catalog.import(fileOf(content), answers);
        }
        expect(report, `${source} on ${new Date().toISOString()}`).toMatchObject({
          held: false,
          rejected: 0,
          questions: [],
          guard: null,
        });
      };

      for (let hour = 0; hour < 13 * 7 * 24; hour++) {
        setClock(START + hour * HOUR);
        const [week, hourOfWeek] = [Math.floor(hour / 168), hour % 168];
        const isOpen = hourOfWeek < 5 * 24 && hourOfWeek % 24 >= 6 && hourOfWeek % 24 <= 17;
        if (!isOpen) continue;
        const counts = PARTS.flatMap((n) => Object.entries(onShelf(n, hour)).map((count) => [oldSku(n), ...count]));
        await send('erp', table('Artikelnummer;Lager;Bestand', counts, ';'), { full: true });
        for (const [source, supplier] of hourOfWeek === 6 ? Object.entries(SUPPLIERS) : []) {
          for (const [content, options] of supplier.files(week)) await send(source, content, options);
        }
        if (hourOfWeek !== 10) continue;

        for (const [n, wanted] of PARTS.flatMap((n) => [10, 40, 200].map((wanted) => [n, wanted]))) {
          const { supply, orderFrom } = await catalog.resolve(oldSku(n), { quantity: wanted });
          const ours = Object.entries(onShelf(n, hour)).filter(([, pieces]) => pieces > 0);
          const short = ours.reduce((left, [, pieces]) => left - pieces, wanted);
          const context = `${wanted} of ${oldSku(n)} in week ${week}`;
          expect(supply.map(({ warehouse, quantity }) => [warehouse, quantity]).sort(), context).toEqual(ours);
          expect(orderFrom, context).toMatchObject(expectedOrders(n, week, short));
        }
        await mirror.expectInStep(catalog);
      }
      expect(asked).toEqual([...new Set(asked)]);
      expect(await catalog.status()).toMatchObject({ ok: true, concerns: [] });
      expect(await catalog.check()).toMatchObject({ ok: true });
    });
  },
  (kind) => kind.effort === 1,
);
