import type { Command } from 'commander';
import type { Run } from '../context.ts';
import { describeDetails } from '../text/details.ts';

export function addShow(program: Command, run: Run): void {
  program
    .command('show')
    .description('show a product, draw its family, and say which feed said what')
    .argument('<sku>', 'a part number')
    .action((sku: string) => run(async ({ catalog, print }) => print(await catalog.show(sku), describeDetails)));
}
