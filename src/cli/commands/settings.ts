import type { Command } from 'commander';
import { type Settings, SettingsOptions } from '../../model/schemas/index.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';

export function addSettings(program: Command, run: WithCatalog): void {
  withFlags(program.command('settings'), SettingsOptions)
    .description("show or change the catalog's settings")
    .action((changes: SettingsOptions) =>
      run(async ({ catalog, print }) => print(await catalog.settings(changes), describeSettings)),
    );
}

function describeSettings({ keep, rates = {} }: Settings): string[] {
  const worths = Object.entries(rates).map(([currency, worth]) => `${currency}=${worth}`);
  return [
    `The keep time is ${keep}.`,
    'For that long after its import a feed can be undone, and its changes and rejected rows read.',
    worths.length > 0
      ? `The rates are ${worths.join(', ')}. A plan compares two currencies only if both have a rate.`
      : 'No rates are set, so a plan compares offers only within a currency.',
  ];
}
