import type { Command } from 'commander';
import type { Match } from '../../index.ts';
import { SearchOptions } from '../../model/schemas/index.ts';
import { plainText, STATE_NAMES } from '../../wording/answers.ts';
import { currentNumbersOf, currentStockOf, describeCollision } from '../../wording/finding.ts';
import type { Context, WithCatalog } from '../context.ts';
import { shellWord, withFlags } from '../flags.ts';
import { printRows } from '../print-rows.ts';
import type { Column } from '../text/table.ts';

const COLUMNS: Column<Match>[] = [
  { title: 'Number', cell: ({ sku }) => sku },
  { title: 'Name', cell: ({ name }) => name ?? null, maxWidth: 50 },
  { title: 'State', cell: ({ state }) => STATE_NAMES[state] },
  { title: 'Current number', cell: (match) => plainText(currentNumbersOf(match)) },
  { title: 'Its stock', cell: currentStockOf },
  { title: 'Note', cell: describeCollision, maxWidth: 200 },
];

export function addSearch(program: Command, run: WithCatalog): void {
  withFlags(program.command('search'), SearchOptions)
    .description('find parts by words of their name or by any of their numbers, best first')
    .argument('<text...>', 'words, numbers or their beginnings; together they are one text')
    .action((words: string[], options: SearchOptions) =>
      run((context) => printMatches(context, words.join(' '), { ...options, signal: context.signal })),
    );
}

async function printMatches(context: Context, text: string, options: SearchOptions): Promise<void> {
  const { catalog, output, json } = context;
  const matches = await catalog.search(text, options);
  await printRows(context, matches, COLUMNS, 'Nothing matches.');
  const after = matches.at(-1)?.cursor;
  // In JSON each match carries its cursor.
  if (json || after === undefined) return;
  const following = await catalog.search(text, { ...options, limit: 1, after });
  if (following.length > 0) await output.lines(['', `Next page: --after ${shellWord(after)}`]);
}
