/**
 * The journal puts feeds and undos in one order, with one record under compare-and-swap. Whoever takes the next step
 * therefore knows all earlier ones. No lock is held: the writing of items happens outside it.
 *
 * A commit may have to change other records too. Those *amendments* are part of the journal's record, so they land
 * with it. Readers lay them over what they read, and the next commit first writes them out, should their author die.
 */
import { PartlineError } from '../../model/errors.ts';
import { LOST, untilWon } from '../../stores/contention.ts';
import type { RecordStore, StoredRecord } from '../../stores/store.ts';
import { Records } from '../records.ts';
import { RunGone } from '../runs/pages.ts';
import { amended, type Commit, type JournalState, JournalView } from './journal-view.ts';

export const JOURNAL = { kind: 'catalog', name: 'journal' } as const;
const DEFAULT_KEEP = '14d';
const LONGEST_RECORD = 300_000;

export const FIRST_STATE: Readonly<JournalState> = {
  lastFeed: 0,
  lastStep: 0,
  newest: -1,
  newestExpired: -1,
  foldsWith: 0,
  open: [],
  editing: [],
  series: {},
  ranks: [],
  removals: [],
  failures: 0,
  failing: [],
  keep: DEFAULT_KEEP,
  keptFrom: 1,
  lingering: [],
  anchors: [],
  epoch: 0,
  archivedBefore: 0,
};

export class Journal {
  readonly #store: RecordStore;
  /** A copy into the store brings another journal, whose versions may be lower. */
  #writtenOut: { version: number; copy?: string | undefined } = { version: 0 };

  constructor(store: RecordStore) {
    this.#store = store;
  }

  async read(): Promise<JournalView> {
    const record = await this.#store.getRecord(JOURNAL.kind, JOURNAL.name);
    return this.#viewOf(record);
  }

  /** For work that reads runs. It starts again where an expiry has removed one under it. */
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

  /** `decide` may run more than once, and may meet its own result where a reply was lost. `null` changes nothing. */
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
    for (const { kind, name, fields } of view.amendments) {
      await new Records<object>(this.#store, kind).update(name, (held) => amended(held, fields, version));
    }
    this.#writtenOut = { version, copy: state.copy };
    return view;
  }

  /** The version counts commits. It is not the record's revision, which starts again in a copy. */
  #viewOf(record: StoredRecord | null): JournalView {
    const { version = 0, state = FIRST_STATE, amendments = [] } = JSON.parse(record?.text ?? '{}');
    return new JournalView(this.#store, version, state, amendments);
  }
}
