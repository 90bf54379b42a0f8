import { setTimeout as sleep } from 'node:timers/promises';
import type { Catalog } from '../../index.ts';
import type { Log } from '../problem.ts';
import type { Background } from './background.ts';

const LOOK_EVERY_MS = 20_000;
/** A server whose user may only read can never finish an import, and should not fill its log with saying so. */
const AFTER_FAILURE_MS = 120_000;

/** Finishes imports whose process has died, until the signal is aborted. */
export async function watchForDeadImports(
  catalog: Catalog,
  background: Background,
  log: Log,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    let pause = LOOK_EVERY_MS;
    try {
      // Looking costs one read, so a process is started only when there is something to finish.
      if ((await catalog.finishInterrupted({ dryRun: true })) > 0) await background.run('finishInterrupted', null);
    } catch (error) {
      if (!signal.aborted) log(`Interrupted imports could not be finished. ${(error as Error).message}`);
      pause = AFTER_FAILURE_MS;
    }
    await sleep(pause, undefined, { signal }).catch(() => {});
  }
}
