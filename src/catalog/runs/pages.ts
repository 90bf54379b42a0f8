/**
 * Runs in the store. Each chunk takes one record of the kind `page`, or several if it is long; the list of chunks
 * comes last. A run counts only once another record refers to it, so one that is half written is merely a leftover.
 */

import { randomBytes } from 'node:crypto';
import { PartlineError } from '../../model/errors.ts';
import { DAY_MS } from '../../model/time.ts';
import { LOST, untilWon } from '../../stores/contention.ts';
import { type BinaryKind, FORMAT_VERSION, type RecordStore, type StoredRecord } from '../../stores/store.ts';
import { SIZES } from '../sizes.ts';
import { pack, unpack } from './packing.ts';
import { padded, pairsIn, type Run, type RunWriter } from './run.ts';

const PAGES_AT_ONCE = 4;
const TIME_LENGTH = 9;
export const ID_LENGTH = TIME_LENGTH + 16;
/** A writer that has not got a record to refer to its run after this long gives up. */
const WRITING_MS = DAY_MS / 2;
/** A run that nothing refers to is removed after this long, which leaves room for clocks that differ. */
export const LEFTOVER_MS = 2 * DAY_MS;

export interface RunRef {
  /** The time of its first page, and a random part. */
  id: string;
  size: number;
  pages: number;
  /** The page on which the list of chunks begins. A run of one chunk needs none. */
  index?: number;
  /** The store's format when the run was written. Format 2 did not note it. */
  format?: number;
  /** The kind of its records, unless they are pages. */
  kind?: BinaryKind | undefined;
}

/** Expiry has removed a run meanwhile, or the store is damaged. */
export class RunGone extends PartlineError {
  constructor() {
    super('STORE_DAMAGED', 'A part of a kept feed is missing from the store; restore the store from a backup.');
  }
}

/** `now` is the journal's, since a run that a slow clock had named would be taken for a leftover at once. */
export async function storeRun(store: RecordStore, writer: RunWriter, now: number, kind?: BinaryKind): Promise<RunRef> {
  const id = newRunId(now);
  const ref: RunRef = { id, size: writer.size, pages: 0, format: FORMAT_VERSION, kind };
  const waiting: StoredRecord[] = [];
  async function append(bytes: Uint8Array): Promise<void> {
    for (let at = 0; at < bytes.length; at += SIZES.pageBytes) {
      const name = id + padded(ref.pages++);
      waiting.push({ name, revision: 1, text: '', bytes: bytes.subarray(at, at + SIZES.pageBytes) });
      if (waiting.length === PAGES_AT_ONCE) await putOnce(store, kind ?? 'page', waiting.splice(0));
    }
  }
  const firstPages: number[] = [];
  for (const piece of writer.pieces) {
    firstPages.push(ref.pages);
    await append(await piece());
  }
  if (writer.pieces.length > 1) {
    ref.index = ref.pages;
    await append(await pack(JSON.stringify([writer.starts, [...firstPages, ref.index]])));
  }
  await putOnce(store, kind ?? 'page', waiting);
  return ref;
}

export function newRunId(now: number): string {
  return now.toString(36).padStart(TIME_LENGTH, '0') + randomBytes(8).toString('hex');
}

/** Stores records that never change, under names that nobody else uses. */
export async function putOnce(store: RecordStore, kind: BinaryKind, records: readonly StoredRecord[]): Promise<void> {
  const puts = records.map((record) =>
    untilWon(store, `a ${kind} record`, async () =>
      (await store.putRecord(kind, record)) || (await store.getRecord(kind, record.name)) ? undefined : LOST,
    ),
  );
  // None is still under way when a failure is reported.
  await Promise.allSettled(puts);
  await Promise.all(puts);
}

export async function openRun(store: RecordStore, { id, size, pages, index, kind = 'page' }: RunRef): Promise<Run> {
  async function read(first: number, end: number): Promise<Buffer> {
    const parts: Uint8Array[] = [];
    for (let at = first; at < end; at++) {
      const page = await store.getRecord(kind, id + padded(at));
      if (!page) throw new RunGone();
      // Format 2 kept pages as text.
      parts.push(page.bytes ?? Buffer.from(page.text, 'base64'));
    }
    return Buffer.concat(parts);
  }
  const [starts, firstPages]: [string[], number[]] =
    index === undefined
      ? [size === 0 ? [] : [''], [0, pages]]
      : JSON.parse(String(await unpack(await read(index, pages))));
  const run: Run = {
    id,
    size,
    starts,
    chunk: async (at) => pairsIn(await read(firstPages[at] as number, firstPages[at + 1] as number), run),
  };
  return run;
}

export async function removeRuns(store: RecordStore, refs: readonly RunRef[]): Promise<void> {
  const names = refs.flatMap(({ id, pages }) => Array.from({ length: pages }, (_, at) => id + padded(at)));
  if (names.length > 0) await store.deleteRecords('page', names);
}

/** Removes what dead writers left behind. */
export async function removeLeftovers(store: RecordStore, inUse: readonly RunRef[], now: number): Promise<void> {
  const ids = new Set(inUse.map(({ id }) => id));
  const names = (await store.listRecordNames('page')).filter((name) => isLeftover(name, ids, now));
  if (names.length > 0) await store.deleteRecords('page', names);
}

export function isLeftover(name: string, idsInUse: ReadonlySet<string>, now: number): boolean {
  return !idsInUse.has(name.slice(0, ID_LENGTH)) && now - timeOf(name) > LEFTOVER_MS;
}

/** Call it before a record first refers to the runs, since old ones may have been removed as leftovers by then. */
export function requireFresh(refs: readonly RunRef[]): void {
  for (const { id } of refs) requireRecent(timeOf(id));
}

/** Others clean up after a writer that seems to have died, so one that was only paused for that long must not go on. */
export function requireRecent(began: number): void {
  if (Date.now() - began < WRITING_MS) return;
  throw new PartlineError('CONTENTION', 'The process was paused for over 12 hours; run it again.');
}

function timeOf(name: string): number {
  return Number.parseInt(name.slice(0, TIME_LENGTH), 36);
}
