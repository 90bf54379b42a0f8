import type { Command } from 'commander';
import { countOf } from '../../wording/values.ts';
import type { WithCatalog } from '../context.ts';
import { nonBlank } from '../flags.ts';

export function addCopy(program: Command, run: WithCatalog): void {
  program
    .command('copy')
    .description('copy the whole catalog, with its ids, feeds and sequences, to an empty store')
    .requiredOption('--to <url>', 'the other store', nonBlank)
    .action(({ to }: { to: string }) =>
      run(async ({ catalog, signal, print }) => {
        await print(await catalog.copy(to, { signal }), (report) => [
          `Copied ${countOf(report.products, 'product')}, ${countOf(report.feeds, 'feed')} and ${countOf(report.sequences, 'sequence')} to ${report.to}.`,
        ]);
      }),
    );
}
