import type { Command } from 'commander';
import type { z } from 'zod';
import { SequenceOptions } from '../../model/schemas/index.ts';
import { whole } from '../../model/schemas/option-kinds.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';

const LARGEST_DEFAULT_BLOCK = 10_000;
const FLAGS = SequenceOptions.pick({ start: true, block: true }).extend({
  count: whole(1, Number.MAX_SAFE_INTEGER, 'how many (default: 1)'),
});

export function addIds(program: Command, run: WithCatalog): void {
  const ids = program.command('ids').description('draw unique ids from a named sequence');
  withFlags(ids.command('next'), FLAGS)
    .description('print the next ids, one a line')
    .argument('<name>', 'the sequence; it is created when first used')
    .action(
      (name: string, { count = 1, block = Math.min(count, LARGEST_DEFAULT_BLOCK), start }: z.input<typeof FLAGS>) =>
        run(async ({ catalog, output, signal }) => {
          const sequence = catalog.ids.sequence(name, { block, start, prefetch: false });
          for (let drawn = 1; drawn <= count; drawn++) {
            await output.lines([String(await sequence.next())]);
            if (drawn % block !== 0) continue;
            await output.flush();
            signal.throwIfAborted();
          }
        }),
    );
}
