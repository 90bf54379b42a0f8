/**
 * Brings the records of format 2 to format 3. Facts and runs are left as they are: see `format-2.ts` and `format-2-runs.ts`.
 */
import { FIRST_STATE, type JournalState } from '../journal/journal-state.ts';
import { sourceName } from '../journal/record-names.ts';
import type { SourceRecord } from '../journal/source-record.ts';
import { Records } from '../records.ts';
import type { Services } from '../services.ts';

const FORMAT_2_KEEP = '14d';

/** `isUnderWay` is false once another process has finished the migration, and newer sources may have come. */
export async function fromFormat2({ store, journal }: Services, isUnderWay: () => Promise<boolean>): Promise<void> {
  const view = await journal.writeOut(await journal.read());
  const sources = (await view.sources()).filter(({ known, isIn }) => known || isIn);
  if (!(await isUnderWay())) return;

  // Nightly imports that ran unattended before the upgrade must not be held by the questions that it brings.
  const records = new Records<SourceRecord>(store, 'source');
  for (const record of sources) {
    const added = { isUnasked: true, ...(wasRanked(view.state, record) && { isRanked: true }) };
    // A source that has been removed meanwhile has `isUnasked: false`, which stays.
    await records.update(sourceName(record.source), (held) => ({ ...added, ...(held as SourceRecord) }));
  }

  // Products are exported in another form now, though no write has marked them as changed. Taking a second step here,
  // after a kill, only gives followers every product once more.
  await journal.commit(async ({ state }) => {
    const step = state.lastStep + 1;
    // Format 2 stored its default keep time like one that was set, so the two cannot be told apart.
    const keep = state.keep === FORMAT_2_KEEP ? { keep: FIRST_STATE.keep, epoch: state.epoch + 1 } : {};
    const migrated = { ...state, ...keep, lastStep: step, migratedAt: step };
    return (await isUnderWay()) ? { state: migrated, amendments: [] } : null;
  });
}

/** A removal leaves a rank of 0 behind, which nobody has given. */
function wasRanked({ ranks, removals }: JournalState, { source }: SourceRecord): boolean {
  const rank = new Map(ranks).get(source);
  return rank !== undefined && !removals.some(({ step }) => step === rank[1]);
}
