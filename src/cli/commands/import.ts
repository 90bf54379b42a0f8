import type { Command } from 'commander';
import { readProfile } from '../../index.ts';
import { ImportOptions } from '../../model/schemas/index.ts';
import type { WithCatalog } from '../context.ts';
import { Cancelled } from '../exit-status.ts';
import { nonBlank, withFlags } from '../flags.ts';
import { inputFile } from '../input-file.ts';
import { tell } from '../output.ts';
import { ProgressBar } from '../progress-bar.ts';
import { describeImport, describeNotices, describeRejection } from '../text/import-report.ts';

const CANCELLED =
  'Cancelled. Nothing has changed, unless `partline feeds` lists the feed as unfinished: then finish or undo it, or run this again.';

export function addImport(program: Command, run: WithCatalog): void {
  withFlags(program.command('import'), ImportOptions)
    .description('import files as one feed')
    .argument('<file...>', 'CSV, TSV, Excel, JSON or BMEcat; - is standard input')
    .option('--profile <file>', "a supplier's saved options, as JSON; flags override them", nonBlank)
    .option('--no-full', 'the feed is a delta, whatever the profile says')
    .action((paths: string[], { profile, ...given }: ImportOptions & { profile?: string }) =>
      run(async ({ catalog, signal, print, needsAttention }) => {
        const options = profile === undefined ? given : await readProfile(profile, given);
        const bar = new ProgressBar();
        const files = paths.map((path) => inputFile(path, signal));
        const report = await catalog
          .import(files, {
            ...options,
            signal,
            onProgress: (progress) => bar.update(progress),
            onRejected: (rejection) => {
              bar.clear();
              tell(describeRejection(rejection));
            },
          })
          .catch((error) => {
            throw signal.aborted && !options.dryRun ? new Cancelled(CANCELLED) : error;
          })
          .finally(() => bar.clear());

        if (report.rejected > 0 || report.held || report.run === 'undone') needsAttention();
        for (const notice of describeNotices(report)) tell(notice);
        await print(report, () => describeImport(report, options.chainOrder));
      }),
    );
}
