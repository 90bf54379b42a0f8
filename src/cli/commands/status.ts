import type { Command } from 'commander';
import type { CatalogStatus, Concern } from '../../index.ts';
import { formatTime } from '../../wording/values.ts';
import type { WithCatalog } from '../context.ts';
import { shellWord } from '../flags.ts';
import { indent } from '../text/table.ts';

/** The messages of these name their own dates, or need none. */
const UNDATED: readonly Concern['kind'][] = ['overdue', 'ahead', 'owner', 'unranked', 'ending'];

export function addStatus(program: Command, run: WithCatalog): void {
  program
    .command('status')
    .description('say what needs attention, such as a held feed or an overdue source; then the exit status is 3')
    .action(() =>
      run(async ({ catalog, print, needsAttention }) => {
        const status = await catalog.status();
        if (!status.ok) needsAttention();
        await print(status, describeStatus);
      }),
    );
}

function describeStatus({ ok, concerns, running = [] }: CatalogStatus): string[] {
  const lines = running.map(({ since, message }) => `${formatTime(since)}: ${message}`);
  return lines.concat(ok ? 'Nothing needs attention.' : concerns.flatMap(describeConcern));
}

function describeConcern(concern: Concern): string[] {
  const { kind, since, message, wayOut } = concern;
  return [
    UNDATED.includes(kind) ? message : `${formatTime(since)}: ${message}`,
    ...indent([wayOut, ...indent(commandsFor(concern).map((command) => `partline ${command}`))]),
  ];
}

function commandsFor({ kind, feed, file, source }: Concern): string[] {
  const name = `${source.startsWith('-') ? '-- ' : ''}${shellWord(source)}`;
  return {
    held: [`feed ${feed} --changes`, `finish ${feed}`, `undo ${feed}`, ...(file ? ['inbox list DIR'] : [])],
    waiting: ['inbox list DIR'],
    stuck: [],
    unfinished: [`finish ${feed}`, `undo ${feed}`],
    undoing: [`undo ${feed}`],
    rank: [`source set ${name}`],
    removal: [`source remove ${name}`],
    failed: [`feed ${feed}`, `undo ${feed}`],
    rejected: [`feed ${feed}`, `undo ${feed}`],
    ahead: [`undo ${feed}`],
    owner: [`source set --kind own ${name}`, `source set --kind supplier ${name}`],
    unranked: [`source set --rank NUMBER ${name}`],
    ending: [],
    overdue: [`source set --expect-every SPAN ${name}`],
  }[kind];
}
