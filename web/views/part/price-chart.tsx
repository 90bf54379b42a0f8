/** Each source's price over time, as steps. A line is told by its dashes and its marks, and colour only helps. */
import type { JSX } from 'preact';
import { type AnnouncedPrice, get, type PriceHistory } from '../../api.ts';
import { Paged } from '../../components/pager.tsx';
import { Loaded } from '../../components/states.tsx';
import { type Column, filledColumns, Table } from '../../components/table.tsx';
import { formatBreaks, formatPrice, listOf } from '../../format.ts';
import { useRequest } from '../../requests.ts';
import { dayScale, PLOT, priceScale } from './price-scales.ts';
import { useWidth } from './use-width.ts';

/** The two lists differ in length, so that twenty sources get twenty looks. */
const DASHES = [undefined, '8 4', '2 3', '10 3 2 3'];
const MARKS = [
  'm-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0',
  'm-4 -4h8v8h-8z',
  'm0 -5l5 9h-10z',
  'm0 -5l5 5l-5 5l-5 -5z',
  'm0 5l5 -9h-10z',
];

interface Step extends AnnouncedPrice {
  source: string;
  /** The source's place among all, which gives it the same look in each currency. */
  look: number;
  /** The first day of the source's next step. */
  next: string | undefined;
}

type PricedStep = Step & { price: string };

const COLUMNS: Column<Step>[] = [
  { title: 'Source', cell: ({ source }) => source },
  { title: 'From', cell: ({ price_from }) => price_from, look: 'time' },
  { title: 'Net price', cell: (step) => formatPrice(step) ?? 'none', look: 'number' },
  { title: 'From a quantity on', cell: formatBreaks },
];

export function Prices({ sku, at, edits }: { sku: string; at: string | undefined; edits: number }): JSX.Element {
  const request = useRequest((signal) => get<PriceHistory>('/api/prices', { sku }, signal), [sku, edits]);
  return (
    <Loaded request={request}>
      {({ sources }) => {
        const steps = sources.flatMap(({ source, prices }, look) =>
          prices.map((price, place): Step => ({ ...price, source, look, next: prices[place + 1]?.price_from })),
        );
        const priced = steps.filter((step): step is PricedStep => step.price !== null);
        const today = new Date().toISOString().slice(0, 10);
        const days = [today, ...steps.map(({ price_from }) => price_from)];
        return (
          priced.length > 0 && (
            <section class="card stack" aria-label="Price over time">
              <h2>
                Price of <span class="sku">{sku}</span> over time
              </h2>
              {[...new Set(priced.map(({ currency }) => currency))].map((currency) => (
                <Chart
                  key={currency}
                  steps={priced.filter((one) => one.currency === currency)}
                  {...{ days, today, at }}
                />
              ))}
              <details>
                <summary>As a table</summary>
                <Paged label="prices" name="prices" size={25} rows={steps}>
                  {(page) => <Table label="Prices" rows={page} columns={filledColumns(COLUMNS, page)} />}
                </Paged>
              </details>
            </section>
          )
        );
      }}
    </Loaded>
  );
}

interface ChartProps {
  /** All in one currency, since two cannot share an axis. */
  steps: PricedStep[];
  /** Those of all currencies, so that the charts line up. */
  days: string[];
  today: string;
  at: string | undefined;
}

function Chart({ steps, days, today, at }: ChartProps): JSX.Element {
  const [frame, width] = useWidth();
  const prices = priceScale(steps.map(({ price }) => Number(price)));
  const { place: xOf, ticks } = dayScale(days, prices.ticks, width);
  const left = xOf(ticks[0] as string);
  const title = `Net price of one piece, ${steps[0]?.currency ? `in ${steps[0].currency}` : 'with no currency named'}`;
  const lines = [...new Set(steps.map(({ look }) => look))].map((look) => steps.filter((one) => one.look === look));
  const above = steps.filter(({ price }) => prices.place(price) === PLOT.above);
  const pointOf = ({ price_from, price }: PricedStep): string => `${xOf(price_from)} ${prices.place(price)}`;
  // A time without a price in this currency is a gap in the line.
  const pathOf = (line: PricedStep[]): string =>
    line
      .map((step, place) => {
        const start = line[place - 1]?.next === step.price_from ? 'L' : 'M';
        return `${start}${pointOf(step)}H${step.next ? xOf(step.next) : width}`;
      })
      .join('');
  return (
    <div class="chart" ref={frame}>
      <h3>{title}</h3>
      {width > 0 && (
        <svg width={width} height={PLOT.height} role="img" aria-label={`${title}. The table below has every step.`}>
          <rect class="future" x={xOf(today)} y={0} width={width - xOf(today)} height={PLOT.bottom} />
          {prices.ticks.map((tick) => (
            <g key={tick} class="tick-line" transform={`translate(${left} ${prices.place(tick)})`}>
              <path d={`M0 0H${width - left}`} />
              <text x={-8} dy="0.35em" text-anchor="end">
                {tick}
              </text>
            </g>
          ))}
          {above.length > 0 && (
            <text x={left - 8} y={PLOT.above} dy="0.35em" text-anchor="end">
              higher
            </text>
          )}
          {ticks.map((day) => (
            <g key={day} class="tick-line" transform={`translate(${xOf(day)} ${PLOT.bottom})`}>
              <path d="M0 0v18" />
              <text x={4} y={17}>
                {day}
              </text>
            </g>
          ))}
          <path class="day-line" d={`M${xOf(today)} 0V${PLOT.bottom}`} />
          <text x={xOf(today) - 4} y={11} text-anchor="end">
            today
          </text>
          {at && xOf(at) >= left && <path class="day-line chosen" d={`M${xOf(at)} 14V${PLOT.bottom}`} />}
          {lines.map((line) => (
            <Line key={line[0]?.look} look={line[0]?.look ?? 0} path={pathOf(line)} points={line.map(pointOf)} />
          ))}
        </svg>
      )}
      <ul class="plain">
        {at && <li class="caution">On {at}:</li>}
        {lines.map((line) => (
          <li key={line[0]?.look}>
            <svg width="44" height="12" aria-hidden="true">
              <Line look={line[0]?.look ?? 0} path="M5 6H44" points={['5 6']} />
            </svg>
            <span>{describeLine(line, at ?? today)}</span>
          </li>
        ))}
      </ul>
      {above.length > 0 && (
        <p class="quiet">
          Higher than the scale:{' '}
          {listOf(above.map((one) => `${one.source} ${formatPrice(one)} from ${one.price_from}`))}.
        </p>
      )}
    </div>
  );
}

function Line({ look, path, points }: { look: number; path: string; points: string[] }): JSX.Element {
  return (
    <g class={`line look-${look % DASHES.length}`}>
      <path d={path} fill="none" stroke-dasharray={DASHES[look % DASHES.length]} />
      <path d={points.map((point) => `M${point}${MARKS[look % MARKS.length]}`).join('')} stroke="none" />
    </g>
  );
}

/** "acme: 40.00 EUR, 44.00 EUR from 2027-03-01": the price on the day that shows, and the next one. */
function describeLine(line: PricedStep[], day: string): string {
  const now = line.find(({ price_from, next }) => price_from <= day && (next === undefined || next > day));
  const coming = line.find(({ price_from }) => price_from > day);
  const ended = !now && !coming && `none since ${line.at(-1)?.next}`;
  const words = [now && formatPrice(now), coming && `${formatPrice(coming)} from ${coming.price_from}`, ended];
  return `${line[0]?.source}: ${words.filter(Boolean).join(', then ')}`;
}
