import { type Command, Option } from 'commander';
import type { ExportOptions } from '../../index.ts';
import type { Run } from '../context.ts';
import { atOption } from '../option-values.ts';

export function addExport(program: Command, run: Run): void {
  program
    .command('export')
    .description('print every product with what replaces it')
    .addOption(new Option('--format <format>', 'how to write them').choices(['jsonl', 'csv']).default('jsonl'))
    .option('--archived', 'include archived products too')
    .addOption(atOption())
    .action(({ format, ...options }: ExportOptions & { format: string }) =>
      run(async ({ catalog, output, signal }) => {
        if (format === 'csv')
          for await (const text of catalog.exportCsv({ ...options, signal })) await output.file(text);
        else for await (const product of catalog.export({ ...options, signal })) await output.json(product);
      }),
    );
}
