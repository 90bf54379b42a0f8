import type { Command } from 'commander';
import type { Run } from '../context.ts';
import { wholeNumber } from '../option-values.ts';

interface NextOptions {
  count: number;
  block?: number;
  start?: number;
}

const LARGEST_DEFAULT_BLOCK = 10_000;

export function addIds(program: Command, run: Run): void {
  program
    .command('ids')
    .description('draw unique ids from a named sequence')
    .command('next')
    .description('print the next ids, one a line')
    .argument('<name>', 'the sequence; it is created when first used')
    .option('--count <n>', 'how many', wholeNumber, 1)
    .option('--block <n>', 'how many to reserve at a time (default: as many as are asked for)', wholeNumber)
    .option('--start <n>', 'the first id of a new sequence (default: 1)', wholeNumber)
    .action((name: string, { count, block = Math.min(count, LARGEST_DEFAULT_BLOCK), start }: NextOptions) =>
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
