import type { Command } from 'commander';
import type { CatalogStatus, Concern } from '../../index.ts';
import { formatTime } from '../../wording/values.ts';
import type { WithCatalog } from '../context.ts';
import { shellWord } from '../flags.ts';
import { indent } from '../text/table.ts';

export function addStatus(program: Command, run: WithCatalog): void {
  program
    .command('status')
    .description('say whether a feed is held, unfinished or failed, or a source overdue; then the exit status is 3')
    .action(() =>
      run(async ({ catalog, print, needsAttention }) => {
        const status = await catalog.status();
        if (!status.ok) needsAttention();
        await print(status, describeStatus);
      }),
    );
}

function describeStatus({ ok, concerns }: CatalogStatus): string[] {
  if (ok) return ['Nothing needs attention.'];
  return concerns.flatMap((concern) => [
    concern.kind === 'overdue' ? concern.message : `${formatTime(concern.since)}: ${concern.message}`,
    ...indent([concern.wayOut, ...indent(commandsFor(concern).map((command) => `partline ${command}`))]),
  ]);
}

function commandsFor({ kind, feed, source }: Concern): string[] {
  const name = `${source.startsWith('-') ? '-- ' : ''}${shellWord(source)}`;
  return {
    held: [`feed ${feed} --changes`, `finish ${feed}`, `undo ${feed}`],
    unfinished: [`finish ${feed}`, `undo ${feed}`],
    undoing: [`undo ${feed}`],
    rank: [`source set ${name}`],
    removal: [`source remove ${name}`],
    failed: [`feed ${feed}`, `undo ${feed}`],
    overdue: [`source set --expect-every SPAN ${name}`],
  }[kind];
}
