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
      'how long a feed can be undone, such as 36h, 14d or 8w; older feeds can then never be undone again',
      nonBlank,
    )
    .action((changes: Partial<Settings>) =>
      run(async ({ catalog, print }) =>
        print(await catalog.settings(changes), ({ keep }) => [
          `The keep time is ${keep}.`,
          'For that long after its import a feed can be undone, and its changes and rejected rows read.',
        ]),
      ),
    );
}
