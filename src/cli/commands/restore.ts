import type { Command } from 'commander';
import type { Run } from '../context.ts';

export function addRestore(program: Command, run: Run): void {
  program
    .command('restore')
    .description('bring products back from the archive')
    .argument('<sku...>')
    .action((skus: string[]) =>
      run(async ({ catalog, signal, print }) =>
        print(await catalog.restore(skus, { signal }), ({ restored, notArchived }) => [
          ...restored.map((sku) => `${sku} is back from the archive.`),
          ...notArchived.map((sku) => `${sku} is not in the archive.`),
        ]),
      ),
    );
}
