import type { Command } from 'commander';
import type { WithCatalog } from '../context.ts';

export function addRestore(program: Command, run: WithCatalog): void {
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
