import type { Command } from 'commander';
import type { Dated } from '../../index.ts';
import type { Run } from '../context.ts';
import { atOption } from '../option-values.ts';
import { describeDetails } from '../text/details.ts';

export function addShow(program: Command, run: Run): void {
  program
    .command('show')
    .description('show a product, draw its family, and say which feed said what')
    .argument('<sku>', 'a part number')
    .addOption(atOption())
    .action((sku: string, { at }: Dated) =>
      run(async ({ catalog, signal, print }) => print(await catalog.show(sku, { at, signal }), describeDetails)),
    );
}
