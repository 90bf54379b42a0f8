import { CommanderError } from 'commander';
import { PartlineError } from '../index.ts';
import { withFlagNames } from './flags.ts';

export const EXIT = { done: 0, failed: 1, wrongUsage: 2, needsAttention: 3 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

export interface Failure {
  status: ExitStatus;
  /** `null` where all has been said. */
  message: string | null;
}

/** A cancellation with more to say than that the command can be run again. */
export class Cancelled extends Error {}

/** The one place where errors become a sentence and an exit status. */
export function describeFailure(error: unknown, signal: AbortSignal): Failure {
  if (error instanceof CommanderError) {
    return { status: error.exitCode === 0 ? EXIT.done : EXIT.wrongUsage, message: null };
  }
  if (signal.aborted && !(error instanceof Cancelled)) {
    return { status: EXIT.failed, message: 'Cancelled; run the same command again to finish it.' };
  }
  if (error instanceof PartlineError) {
    const status = error.code === 'INVALID_OPTION' ? EXIT.wrongUsage : EXIT.failed;
    return { status, message: withFlagNames(error.message, error) };
  }
  return { status: EXIT.failed, message: error instanceof Error ? error.message : String(error) };
}
