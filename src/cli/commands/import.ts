import { type Command, Option } from 'commander';
import { CHAIN_ORDERS, type ImportOptions, readProfile } from '../../index.ts';
import type { Run } from '../context.ts';
import { Cancelled } from '../exit-status.ts';
import { inputFile } from '../input-file.ts';
import { nonBlank, repeated } from '../option-values.ts';
import { tell } from '../output.ts';
import { ProgressBar } from '../progress-bar.ts';
import { addReadingFlags } from '../reading-flags.ts';
import { describeImport, describeNotices } from '../text/import-report.ts';

interface Flags extends ImportOptions {
  profile?: string;
  attribute?: string[];
}

const CANCELLED =
  'Cancelled. Nothing has changed, unless `partline feeds` lists the feed as unfinished: then finish or undo it, or run this again.';

export function addImport(program: Command, run: Run): void {
  const command = program
    .command('import')
    .description('import files as one feed')
    .argument('<file...>', 'CSV, TSV, Excel, JSON or BMEcat; - is standard input')
    .option('--profile <file>', "a supplier's saved options, as JSON; flags override them", nonBlank)
    .option('--source <name>', 'who sent the feed', nonBlank)
    .option('--as-of <time>', 'when the feed was true, in ISO 8601 (default: now)', nonBlank)
    .option('--full', 'the feed is all that its source carries; needs --source')
    .option('--no-full', 'the feed is a delta, whatever the profile says')
    .option('--force', 'import the feed even if the guard would hold it for the harm that it may do')
    .option('--shard <i/n>', 'write only this share of the SKUs; start one process for each i from 1 to n')
    .option('--dry-run', 'give the report, with sample changes, and write nothing')
    .option('--rejects <file>', 'write the rejected rows there, to be mended and imported', nonBlank);
  addReadingFlags(command)
    .option('--attribute <column>', 'keep a column as an attribute, whatever its header; may be repeated', repeated)
    .addOption(new Option('--date-order <order>', 'what comes first in 01/02/2024').choices(['dmy', 'mdy']))
    .addOption(new Option('--chain-order <order>', 'how chains are written').choices(CHAIN_ORDERS))
    .option('--format <format>', 'csv, tsv, xlsx, json, jsonl or bmecat (default: detected)')
    .action((paths: string[], { profile, attribute, ...flags }: Flags) =>
      run(async ({ catalog, signal, print, needsAttention }) => {
        const given = { ...flags, attributes: attribute };
        const options = profile === undefined ? given : await readProfile(profile, given);
        const bar = new ProgressBar();
        const files = paths.map((path) => inputFile(path, signal));
        const report = await catalog
          .import(files, {
            ...options,
            signal,
            onProgress: (progress) => bar.update(progress),
            onRejected: ({ file, line, cause }) => {
              bar.clear();
              tell(`${file}:${line}: ${cause}`);
            },
          })
          .catch((error) => {
            throw signal.aborted && !options.dryRun ? new Cancelled(CANCELLED) : error;
          })
          .finally(() => bar.clear());

        if (report.rejected > 0 || report.held) needsAttention();
        for (const notice of describeNotices(report)) tell(notice);
        await print(report, () => describeImport(report, options.chainOrder));
      }),
    );
}
