import type { Command } from 'commander';
import type { CheckReport } from '../../index.ts';
import { CheckOptions } from '../../model/schemas/index.ts';
import { countOf, formatNumber } from '../../wording/values.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';

export function addCheck(program: Command, run: WithCatalog): void {
  withFlags(program.command('check'), CheckOptions)
    .description('compare the catalog with its feeds, and look for other damage')
    .action((options: CheckOptions) =>
      run(async ({ catalog, signal, print, needsAttention }) => {
        const report = await catalog.check({ ...options, signal });
        if (!report.ok) needsAttention();
        await print(report, (result) => describeCheck(result, options));
      }),
    );
}

function describeCheck(report: CheckReport, { repair }: CheckOptions): string[] {
  const { ok, checked, pending, damaged, repaired, damage, unfinishedFeeds } = report;
  const lines = damage.map((one) => `${one.sku}: ${one.message}${one.repaired ? ' (repaired)' : ''}`);
  if (damaged > damage.length) lines.push(`… and ${formatNumber(damaged - damage.length)} more.`);

  const found = damaged === 0 ? 'no damage' : `${formatNumber(damaged)} damaged, ${formatNumber(repaired)} repaired`;
  lines.push(`Checked ${countOf(checked, 'SKU')}: ${found}.`);
  if (pending > 0)
    lines.push(`${countOf(pending, 'SKU')} could not be compared with the feeds, because a write is not finished.`);
  if (!ok && !repair) lines.push('Run `partline check --repair` to mend it.');
  return lines.concat(
    unfinishedFeeds.map((feed) => `Feed ${feed} is not finished; \`partline feed ${feed}\` says why, and what to do.`),
  );
}
