import type { Command } from 'commander';
import type { Stats } from '../../index.ts';
import type { Run } from '../context.ts';
import { formatNumber } from '../text/phrases.ts';
import { table } from '../text/table.ts';

export function addStats(program: Command, run: Run): void {
  program
    .command('stats')
    .description('count products, links, warehouses and feeds')
    .action(() => run(async ({ catalog, print }) => print(await catalog.stats(), describeStats)));
}

function describeStats(stats: Stats): string[] {
  return table<[string, number]>(Object.entries(stats), [
    { cell: ([name]) => name },
    { cell: ([, count]) => formatNumber(count), align: 'right' },
  ]);
}
