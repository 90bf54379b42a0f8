import type { Command } from 'commander';
import type { ArchiveReport } from '../../index.ts';
import { ArchiveOptions } from '../../model/schemas/index.ts';
import { countOf, formatTime } from '../../wording/values.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';

export function addArchive(program: Command, run: WithCatalog): void {
  withFlags(program.command('archive'), ArchiveOptions)
    .description('move discontinued products without stock out of lists and exports; lookups still find them')
    .action((options: ArchiveOptions) =>
      run(async ({ catalog, signal, print }) => print(await catalog.archive({ ...options, signal }), describe)),
    );
}

function describe({ archived, before, dryRun, sample }: ArchiveReport): string[] {
  const examples = archived === 0 ? '' : `: ${sample.join(', ')}${archived > sample.length ? ', …' : ''}`;
  return [
    `${dryRun ? 'Would archive' : 'Archived'} ${countOf(archived, 'product')} with no row since ${formatTime(before)}${examples}.`,
  ];
}
