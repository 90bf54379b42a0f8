import type { Command } from 'commander';
import type { ArchiveOptions, ArchiveReport } from '../../index.ts';
import type { Run } from '../context.ts';
import { nonBlank } from '../option-values.ts';
import { countOf, formatTime } from '../text/phrases.ts';

export function addArchive(program: Command, run: Run): void {
  program
    .command('archive')
    .description('move discontinued products without stock out of lists and exports; lookups still find them')
    .option('--before <date>', 'those whose newest row is from a feed before this date', nonBlank)
    .option('--older-than <age>', 'the same, as an age such as 365d', nonBlank)
    .option(
      '--to <url>',
      'keep them in another store, from now on (default: $PARTLINE_ARCHIVE, else this one)',
      nonBlank,
    )
    .option('--dry-run', 'count them, and move nothing')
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
