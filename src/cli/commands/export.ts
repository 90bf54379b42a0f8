import { type Command, Option } from 'commander';
import type { Run } from '../context.ts';

export function addExport(program: Command, run: Run): void {
  program
    .command('export')
    .description('print every product with what replaces it')
    .addOption(new Option('--format <format>', 'how to write them').choices(['jsonl']).default('jsonl'))
    .action(() =>
      run(async ({ catalog, output, signal }) => {
        for await (const product of catalog.export({ signal })) await output.json(product);
      }),
    );
}
