/**
 * Writes that are no task: a correction, or a move to or from the archive. Each still takes a step, and keeps it open
 * while it writes, so that the change feed knows where to look again. If its process dies, a later edit closes it
 * after a day.
 */
import { randomUUID } from 'node:crypto';
import { PartlineError } from '../../model/errors.ts';
import type { Key } from '../../model/keys.ts';
import { DAY_MS } from '../../model/time.ts';
import type { Revise } from '../item-writer.ts';
import type { JournalState } from '../journal/journal-view.ts';
import type { Services } from '../services.ts';

/** A writer gives up after half of this. */
const OPEN_MS = DAY_MS;

type Editing = JournalState['editing'][number];

export async function editItems(services: Services, keys: readonly Key[], revise: Revise): Promise<void> {
  const own = await begin(services);
  try {
    await services.writer.write(keys, own.step, async (stored) => {
      const revised = await revise(stored);
      if (Date.now() - own.since < OPEN_MS / 2) return revised;
      throw new PartlineError('CONTENTION', 'The process was paused for over 12 hours; run it again.');
    });
  } catch (error) {
    // A write whose connection broke may still land, so its step stays open, as if the process had died.
    const isInDoubt = error instanceof PartlineError && error.code === 'STORE_UNAVAILABLE';
    if (!isInDoubt) await end(services, own, true).catch(() => {});
    throw error;
  }
  await end(services, own, false);
}

async function begin({ journal }: Services): Promise<Editing> {
  const id = randomUUID();
  const ownIn = ({ editing }: JournalState): Editing | undefined => editing.find((one) => one.id === id);
  const { state } = await journal.commit(({ state }) => {
    if (ownIn(state)) return null;
    const own = { step: state.lastStep + 1, id, since: Date.now() };
    return { state: { ...state, lastStep: own.step, editing: [...state.editing, own] }, amendments: [] };
  });
  return ownIn(state) as Editing;
}

async function end({ store, journal }: Services, own: Editing, hasFailed: boolean): Promise<void> {
  await journal.commit(async ({ state }) => {
    const isAbandoned = ({ since }: Editing): boolean => Date.now() - since > OPEN_MS;
    // A step is closed only when all of its index rows are written.
    if (hasFailed || state.editing.some(isAbandoned)) await store.recover();
    const editing = state.editing.filter((one) => one.id !== own.id && !isAbandoned(one));
    return editing.length === state.editing.length ? null : { state: { ...state, editing }, amendments: [] };
  });
}
