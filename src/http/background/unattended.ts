import { once } from 'node:events';
import type { Catalog, InboxFile, Notifier } from '../../index.ts';
import type { Log } from '../problem.ts';
import { Background } from './background.ts';

export interface UnattendedOptions {
  store: string;
  /** The path of an inbox to watch, and its settling time. */
  inbox?: string | undefined;
  settle?: number | undefined;
  notifier?: Notifier | undefined;
  log: Log;
}

/** Watches the inbox and notifies, until the signal is aborted. Resolves once both have stopped. */
export async function runUnattended(catalog: Catalog, options: UnattendedOptions, signal: AbortSignal): Promise<void> {
  const { store, inbox, settle, notifier, log } = options;
  const repeating = { signal, onError: ({ message }: Error) => log(message) };
  const onFile = ({ file, outcome, message }: InboxFile): void => log(`${outcome}: ${file}: ${message}`);
  // It has a process to itself, so that a long import keeps no request waiting.
  const background = new Background(store, 1);
  await Promise.all([
    once(signal, 'abort').then(() => background.stop()),
    notifier?.watch(repeating),
    inbox === undefined ||
      catalog
        .inbox(inbox)
        .watch({ ...repeating, onFile, runElsewhere: () => background.run('inbox', { inbox, settle }) }),
  ]);
}
