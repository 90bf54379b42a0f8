import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { addArchive } from './commands/archive.ts';
import { addChanges } from './commands/changes.ts';
import { addCheck } from './commands/check.ts';
import { addCopy } from './commands/copy.ts';
import { addCorrect } from './commands/correct.ts';
import { addExport } from './commands/export.ts';
import { addFeed } from './commands/feed.ts';
import { addFeeds } from './commands/feeds.ts';
import { addFinish } from './commands/finish.ts';
import { addHistory } from './commands/history.ts';
import { addIds } from './commands/ids.ts';
import { addImport } from './commands/import.ts';
import { addInbox } from './commands/inbox.ts';
import { addList } from './commands/list.ts';
import { addProblems } from './commands/problems.ts';
import { addResolve } from './commands/resolve.ts';
import { addRestore } from './commands/restore.ts';
import { addSearch } from './commands/search.ts';
import { addServe } from './commands/serve.ts';
import { addSettings } from './commands/settings.ts';
import { addShow } from './commands/show.ts';
import { addSources } from './commands/sources.ts';
import { addStats } from './commands/stats.ts';
import { addStatus } from './commands/status.ts';
import { addTokens } from './commands/tokens.ts';
import { addUndo } from './commands/undo.ts';
import type { WithCatalog } from './context.ts';
import { EXIT } from './exit-status.ts';
import { nonBlank } from './flags.ts';
import { openWithProgress } from './open-catalog.ts';
import { type Output, tell } from './output.ts';
import { systemUser } from './system-user.ts';

const COMMANDS = [
  addImport,
  addInbox,
  addResolve,
  addShow,
  addSearch,
  addList,
  addExport,
  addChanges,
  addProblems,
  addFeeds,
  addFeed,
  addHistory,
  addFinish,
  addUndo,
  addSources,
  addCorrect,
  addSettings,
  addStatus,
  addStats,
  addArchive,
  addRestore,
  addCheck,
  addIds,
  addCopy,
  addServe,
  addTokens,
];
const DEFAULT_STORE = './partline.db';

export function createProgram(output: Output, signal: AbortSignal): Command {
  const { version, description } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const program = new Command('partline')
    .description(`${description}.`)
    .version(version)
    .option('--store <url>', `where the catalog is (default: $PARTLINE_STORE, else ${DEFAULT_STORE})`, nonBlank)
    .option('--json', 'print one JSON object a line')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: tellWrongUsage })
    .exitOverride();

  const run: WithCatalog = async (work) => {
    const { store = process.env.PARTLINE_STORE || DEFAULT_STORE, json = false } = program.opts<{
      store?: string;
      json?: boolean;
    }>();
    const catalog = await openWithProgress(store, signal);
    try {
      await work({
        catalog,
        store,
        by: systemUser(),
        output,
        signal,
        json,
        print: (result, describe) => (json ? output.json(result) : output.lines(describe(result))),
        needsAttention: () => {
          process.exitCode = EXIT.needsAttention;
        },
      });
    } finally {
      await catalog.close();
      await output.flush();
    }
  };

  for (const addCommand of COMMANDS) addCommand(program, run);
  return program;
}

function tellWrongUsage(message: string): void {
  // The value of a misspelt `--store=…` may hold a password.
  const withoutValue = message.replace(/(unknown option '[^=']*)=.*'/s, "$1'");
  tell(
    withoutValue
      .trim()
      .replace(/^error/, 'partline')
      .replaceAll('\n', ' '),
  );
}
