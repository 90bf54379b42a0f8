/** Where days and prices go in a chart. Prices become floating-point numbers only to be drawn. */

export const PLOT = { above: 22, top: 44, bottom: 204, height: 228 };
const DAY_MS = 24 * 60 * 60 * 1000;
const LEAST_DAYS = 30;
const WIDTH_OF_DAY_LABEL = 150;
const WIDTH_OF_DIGIT = 7;
const LEAST_DIGITS = 6;
/** A list in cents would flatten all other lines, so a price this many times the median is drawn above the scale. */
const OUTLIER_FACTOR = 10;

export interface Scale {
  place(value: string): number;
  ticks: string[];
}

export function priceScale(prices: readonly number[]): Scale {
  const sorted = prices.toSorted((a, b) => a - b);
  const median = sorted[Math.floor(sorted.length / 2)] ?? 0;
  const usual = sorted.filter((price) => median <= 0 || price <= OUTLIER_FACTOR * median);
  const [least = 0, most = 0] = [usual[0], usual.at(-1)];
  const rough = (most - least || Math.abs(most) || 1) / 4;
  const power = Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((times) => times * 10 ** power >= rough) ?? 10) * 10 ** power;
  // Some room keeps a line off the frame's edge.
  const first = Math.max(least < 0 ? Number.NEGATIVE_INFINITY : 0, Math.floor(least / step - 0.25));
  const last = Math.ceil(most / step + 0.25);
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, at) => ((first + at) * step).toFixed(Math.max(2, -power))),
    place: (price) =>
      Number(price) / step > last + 0.01
        ? PLOT.above
        : PLOT.bottom - ((Number(price) / step - first) / (last - first)) * (PLOT.bottom - PLOT.top),
  };
}

/** The scale runs on past the last day, so that the last price shows as a line too. */
export function dayScale(days: readonly string[], priceTicks: readonly string[], width: number): Scale {
  const times = days.map(Date.parse);
  const start = Math.min(...times);
  const span = Math.max(Math.max(...times) - start, LEAST_DAYS * DAY_MS) * 1.08;
  const left = Math.max(LEAST_DIGITS, ...priceTicks.map(({ length }) => length)) * WIDTH_OF_DIGIT + 10;
  const count = Math.max(2, Math.floor((width - left) / WIDTH_OF_DAY_LABEL));
  return {
    place: (day) => left + ((Date.parse(day) - start) / span) * (width - left),
    ticks: Array.from({ length: count }, (_, at) => new Date(start + (span * at) / count).toISOString().slice(0, 10)),
  };
}
