import type { Command } from 'commander';
import type { Settings } from '../../index.ts';
import type { Run } from '../context.ts';
import { nonBlank } from '../option-values.ts';

export function addSettings(program: Command, run: Run): void {
  program
    .command('settings')
    .description("show or change the catalog's settings")
    .option(
      '--keep <time>',
      'how long a feed can be undone, such as 36h, 14d or 8w; feeds that are older lose that at once, for good',
      nonBlank,
    )
    .action((changes: Partial<Settings>) =>
      run(async ({ catalog, print }) =>
        print(await catalog.settings(changes), ({ keep }) => [
          `Feeds are kept for ${keep} after their import: so long they can be undone, and their changes and rejects read.`,
        ]),
      ),
    );
}
