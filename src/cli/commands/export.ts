import { type Command, Option } from 'commander';
import { ExportOptions } from '../../model/schemas/index.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';

export function addExport(program: Command, run: WithCatalog): void {
  withFlags(program.command('export'), ExportOptions)
    .description('print every product with what replaces it')
    .addOption(new Option('--format <format>', 'how to write them').choices(['jsonl', 'csv']).default('jsonl'))
    .action(({ format, ...options }: ExportOptions & { format: string }) =>
      run(async ({ catalog, output, signal }) => {
        if (format === 'csv')
          for await (const text of catalog.exportCsv({ ...options, signal })) await output.file(text);
        else for await (const product of catalog.export({ ...options, signal })) await output.json(product);
      }),
    );
}
