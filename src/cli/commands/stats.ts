import type { Command } from 'commander';
import type { Cost, Stats } from '../../index.ts';
import { StatsOptions } from '../../model/schemas/index.ts';
import { STATE_NAMES } from '../../wording/answers.ts';
import { countOf, formatNumber } from '../../wording/values.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';
import { indent, table } from '../text/table.ts';

const MONEY = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });

export function addStats(program: Command, run: WithCatalog): void {
  withFlags(program.command('stats'), StatsOptions)
    .description('count products, links, warehouses and feeds; on table storage, estimate the monthly cost')
    .action((options: StatsOptions) =>
      run(async ({ catalog, print }) => print(await catalog.stats(options), describeStats)),
    );
}

function describeStats({ cost, ...counts }: Stats): string[] {
  const lines = table<[string, number]>(Object.entries(counts), [
    { cell: ([name]) => (name === 'mentioned' ? STATE_NAMES.mentioned : name) },
    { cell: ([, count]) => formatNumber(count), align: 'right' },
  ]);
  return cost ? [...lines, '', ...describeCost(cost)] : lines;
}

function describeCost(cost: Cost): string[] {
  const stored = `${formatNumber(cost.bytes)} bytes in ${formatNumber(cost.entities)} entities`;
  return [
    `Estimated cost for a month, without lookups: ${MONEY.format(cost.monthly)}`,
    ...indent([
      `storage  ${MONEY.format(cost.storage)} (${stored}, at ${cost.storagePrice} a gigabyte)`,
      `imports  ${MONEY.format(cost.imports)} (${countOf(cost.importRequests, 'request')} in 30 days, at ${cost.requestPrice} for 10,000)`,
    ]),
  ];
}
