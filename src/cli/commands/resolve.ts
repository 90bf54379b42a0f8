import type { Command } from 'commander';
import type { Run } from '../context.ts';
import { describeResolution } from '../text/resolution.ts';

export function addResolve(program: Command, run: Run): void {
  program
    .command('resolve')
    .description('say what replaces a number, and which warehouse has it')
    .argument('<sku...>', 'part numbers, old or new')
    .action((skus: string[]) =>
      run(async ({ catalog, signal, print }) => {
        for (const resolution of await catalog.resolveMany(skus, { signal })) {
          await print(resolution, describeResolution);
        }
      }),
    );
}
