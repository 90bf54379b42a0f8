import type { Command } from 'commander';
import { Dated } from '../../model/schemas/index.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';
import { describeDetails } from '../text/details.ts';

export function addShow(program: Command, run: WithCatalog): void {
  withFlags(program.command('show'), Dated)
    .description('show a product, draw its family, and say which feed said what')
    .argument('<sku>', 'a part number')
    .action((sku: string, { at }: Dated) =>
      run(async ({ catalog, signal, print }) => print(await catalog.show(sku, { at, signal }), describeDetails)),
    );
}
