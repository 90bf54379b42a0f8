import type { Command } from 'commander';
import { ChangesOptions } from '../../model/schemas/index.ts';
import type { Context, WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';

export function addChanges(program: Command, run: WithCatalog): void {
  withFlags(program.command('changes'), ChangesOptions)
    .description('print the products that have changed since a cursor, and then the next cursor')
    .action((options: ChangesOptions) => run((context) => printChanges(context, options)));
}

/** Without a limit, it goes on until it has caught up. */
async function printChanges({ catalog, output, signal }: Context, options: ChangesOptions): Promise<void> {
  for (let asked = options; ; ) {
    const { changes, cursor, more } = await catalog.changes({ ...asked, signal });
    for (const change of changes) await output.json(change);
    if (!more || options.limit !== undefined) return output.json({ cursor, more });
    asked = { after: cursor };
  }
}
