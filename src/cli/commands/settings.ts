import type { Command } from 'commander';
import { SettingsOptions } from '../../model/schemas/index.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';

export function addSettings(program: Command, run: WithCatalog): void {
  withFlags(program.command('settings'), SettingsOptions)
    .description("show or change the catalog's settings")
    .action((changes: SettingsOptions) =>
      run(async ({ catalog, print }) =>
        print(await catalog.settings(changes), ({ keep }) => [
          `The keep time is ${keep}.`,
          'For that long after its import a feed can be undone, and its changes and rejected rows read.',
        ]),
      ),
    );
}
