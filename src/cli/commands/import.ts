import type { Command } from 'commander';
import { type ImportReport, readProfile } from '../../index.ts';
import { ImportOptions } from '../../model/schemas/index.ts';
import type { Context, WithCatalog } from '../context.ts';
import { Cancelled } from '../exit-status.ts';
import { nonBlank, withFlags } from '../flags.ts';
import { inputFile } from '../input-file.ts';
import { tell } from '../output.ts';
import { ProgressBar } from '../progress-bar.ts';
import { canAsk, untilAnswered } from '../prompt.ts';
import { describeCancelled } from '../text/feed-details.ts';
import { describeImport, describeNotices, describeRejection, describeRejections } from '../text/import-report.ts';

export function addImport(program: Command, run: WithCatalog): void {
  withFlags(program.command('import'), ImportOptions)
    .description('import files as one feed')
    .argument('<file...>', 'CSV, TSV, Excel, JSON or BMEcat; - is standard input')
    .option('--profile <file>', "a supplier's saved options, as JSON; flags override them", nonBlank)
    .option('--no-full', 'the feed is a delta, whatever the profile says')
    .action((paths: string[], { profile, ...given }: ImportOptions & { profile?: string }) =>
      run(async (context) => {
        const options = profile === undefined ? given : await readProfile(profile, given);
        // Each shard would have to be given the same answers.
        const asks = !(context.json || options.dryRun || options.shard) && canAsk(paths);
        const report = await (asks ? importAsking : importTelling)(context, paths, options);
        if (report.rejected > 0 || report.held || report.run === 'undone') context.needsAttention();
        for (const notice of describeNotices(report)) tell(notice);
        await context.print(report, () => describeImport(report, options.chainOrder));
      }),
    );
}

/** Rejected rows wait until nothing is asked, since an answer may mend them. */
async function importAsking(context: Context, paths: string[], given: ImportOptions): Promise<ImportReport> {
  const report = await untilAnswered((options) => importOnce(context, paths, options), given, context.signal);
  for (const line of describeRejections(report, report.rejections.length)) tell(line);
  return report;
}

function importTelling(context: Context, paths: string[], options: ImportOptions): Promise<ImportReport> {
  const bar = new ProgressBar();
  const onRejected: ImportOptions['onRejected'] = (rejection) => {
    bar.clear();
    tell(describeRejection(rejection));
  };
  return importOnce(context, paths, { ...options, onRejected }, bar);
}

function importOnce(
  { catalog, by, signal }: Context,
  paths: string[],
  options: ImportOptions,
  bar = new ProgressBar(),
): Promise<ImportReport> {
  const files = paths.map((path) => inputFile(path, signal));
  let feed: number | undefined;
  const onRegistered = (number: number): void => {
    feed = number;
  };
  return catalog
    .import(files, { ...options, by, signal, onRegistered, onProgress: (progress) => bar.update(progress) })
    .catch(async (error) => {
      if (!signal.aborted || options.dryRun) throw error;
      if (feed === undefined) throw new Cancelled('Cancelled before any row was written.');
      // Where the feed cannot be read, the general advice to run the command again still holds.
      throw await catalog.feed(feed).then(
        (details) => new Cancelled(describeCancelled(details)),
        () => error,
      );
    })
    .finally(() => bar.clear());
}
