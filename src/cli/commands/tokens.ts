import type { Command } from 'commander';
import type { NewToken, TokenSummary } from '../../index.ts';
import { TokenOptions } from '../../model/schemas/index.ts';
import { formatSigned } from '../../wording/values.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';
import { printRows } from '../print-rows.ts';
import type { Column } from '../text/table.ts';

const COLUMNS: Column<TokenSummary>[] = [
  { title: 'Name', cell: ({ name }) => name },
  { title: 'Role', cell: ({ role }) => role },
  { title: 'Made', cell: ({ at, by }) => formatSigned(at, by) },
];

export function addTokens(program: Command, run: WithCatalog): void {
  program
    .command('tokens')
    .description("list the API's named tokens, with their roles")
    .action(() => run(async (context) => printRows(context, await context.catalog.tokens(), COLUMNS, 'No tokens.')));

  const token = program.command('token').description('make or revoke a token for the API and the page');
  withFlags(token.command('add'), TokenOptions)
    .description('make a token, and print it once; from then on the API needs a token')
    .argument('<name>', 'the person or program that it is for; their changes are recorded under it')
    .action((name: string, { role }: TokenOptions) =>
      run(async ({ catalog, by, print }) => print(await catalog.addToken(name, { role, by }), describeNew)),
    );
  token
    .command('remove')
    .description('revoke a token, from the next request on')
    .argument('<name>', 'as `partline tokens` lists it')
    .action((name: string) =>
      run(async ({ catalog, print }) =>
        print(await catalog.removeToken(name), (revoked) => [`The token of ${revoked.name} is revoked.`]),
      ),
    );
}

function describeNew({ name, role, token }: NewToken): string[] {
  return [`The ${role} token of ${name} is shown only this once:`, token];
}
