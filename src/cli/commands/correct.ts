import type { Command } from 'commander';
import type { CorrectionReport } from '../../index.ts';
import { CorrectOptions } from '../../model/schemas/index.ts';
import { listOf } from '../../wording/values.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';
import { printRows } from '../print-rows.ts';
import { describeExamples, SKU_COLUMN } from '../text/changes.ts';
import { CORRECTION_COLUMNS } from '../text/corrections.ts';
import { indent } from '../text/table.ts';

export function addCorrect(program: Command, run: WithCatalog): void {
  withFlags(program.command('correct'), CorrectOptions)
    .description("set fields of a product or of one source's offer by hand, until you release them")
    .argument('<sku>', 'a part number')
    .action((sku: string, options: CorrectOptions) =>
      run(async ({ catalog, by, signal, print }) =>
        print(await catalog.correct(sku, { ...options, by, signal }), (report) => describe(report, options)),
      ),
    );

  program
    .command('corrections')
    .description('list the corrections, and whether the sources now agree or have changed their word')
    .action(() =>
      run((context) => {
        const corrections = context.catalog.corrections({ signal: context.signal });
        return printRows(context, corrections, [SKU_COLUMN, ...CORRECTION_COLUMNS], 'No corrections.');
      }),
    );
}

function describe(
  { sku, changes, loops, notCarried, collides }: CorrectionReport,
  { release, dryRun }: CorrectOptions,
): string[] {
  return [
    `${sku} ${dryRun ? 'would be' : 'is'} ${release ? 'released' : 'corrected'}:`,
    ...indent(describeExamples(changes)),
    ...loops.map((loop) => `That makes a loop: ${listOf(loop, 'and')} replace each other.`),
    ...notCarried.map((successor) => `No source lists ${successor}; check its spelling.`),
    ...(collides ? [`${sku} stands for different parts; correct its brand to that of the one that you mean.`] : []),
  ];
}
