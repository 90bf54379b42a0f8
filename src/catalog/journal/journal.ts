/**
 * The journal puts all tasks in one order. It is one record, changed by compare-and-swap, so whoever takes the next step
 * knows all earlier ones. No lock is held while items are written.
 *
 * A commit may have to change other records too, such as a feed's. Those *amendments* are stored inside the journal's
 * record, so they land together with it. Readers lay them over the records that they read. Their author then writes
 * them out to those records, and if it dies first, the next commit does.
 */
import { PartlineError } from '../../model/errors.ts';
import { LOST, untilWon } from '../../stores/contention.ts';
import type { RecordStore, StoredRecord } from '../../stores/store.ts';
import { Records } from '../records.ts';
import { RunGone } from '../runs/pages.ts';
import { amended, type Commit, FIRST_STATE } from './journal-state.ts';
import { JournalView } from './journal-view.ts';

export const JOURNAL = { kind: 'catalog', name: 'journal' } as const;
const LONGEST_RECORD = 300_000;

export class Journal {
  readonly #store: RecordStore;
  /** What this process has last written out. `copy` is noted too, because a copy brings a journal with other versions. */
  #writtenOut: { version: number; copy?: string | undefined } = { version: 0 };

  constructor(store: RecordStore) {
    this.#store = store;
  }

  async read(): Promise<JournalView> {
    const record = await this.#store.getRecord(JOURNAL.kind, JOURNAL.name);
    return this.#viewOf(record);
  }

  /** For work that reads runs. If an expiry removes one meanwhile, the work starts again with a new view. */
  async reading<T>(work: (view: JournalView) => Promise<T>): Promise<T> {
    for (;;) {
      const view = await this.read();
      try {
        return await work(view);
      } catch (error) {
        if (!(error instanceof RunGone) || (await this.read()).state.epoch === view.state.epoch) throw error;
      }
    }
  }

  /**
   * `decide` gives the commit, or `null` to change nothing. It runs again after a lost race. A write may land and still be
   * reported as lost, so it has to recognise its own commit.
   */
  commit(decide: (view: JournalView) => Promise<Commit | null> | Commit | null): Promise<JournalView> {
    return untilWon(this.#store, 'the list of feeds', async () => {
      const held = await this.#store.getRecord(JOURNAL.kind, JOURNAL.name);
      const view = await this.writeOut(this.#viewOf(held));
      const commit = await decide(view);
      if (!commit) return view;
      const text = JSON.stringify({ version: view.version + 1, ...commit });
      const record = { name: JOURNAL.name, revision: (held?.revision ?? 0) + 1, text };
      if (record.text.length > LONGEST_RECORD) {
        const message =
          'The catalog has too many sources that send full feeds, or too many unfinished feeds; finish or undo some.';
        throw new PartlineError('LIMIT_EXCEEDED', message);
      }
      if (!(await this.#store.putRecord(JOURNAL.kind, record))) return LOST;
      return this.writeOut(this.#viewOf(record));
    });
  }

  /** After this, the records that the view knows of may be changed directly. */
  async writeOut(view: JournalView): Promise<JournalView> {
    const { version, state } = view;
    if (version <= this.#writtenOut.version && state.copy === this.#writtenOut.copy) return view;
    for (const amendment of view.amendments) {
      const records = new Records<object>(this.#store, amendment.kind);
      await records.update(amendment.name, (held) => amended(held, amendment, version));
    }
    this.#writtenOut = { version, copy: state.copy };
    return view;
  }

  /** The version counts commits. It is not the record's revision, which starts again in a copy. */
  #viewOf(record: StoredRecord | null): JournalView {
    const { version = 0, state = FIRST_STATE, amendments = [] } = JSON.parse(record?.text ?? '{}');
    return new JournalView(this.#store, version, { state, amendments });
  }
}
