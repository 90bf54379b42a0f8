import { keyOf } from '../../model/keys.ts';
import type { RecordKind } from '../../stores/store.ts';
import type { FeedRecord, Numbered } from './feed-record.ts';
import { type JournalRecord, toStored } from './journal-record.ts';
import type { Amendment, Commit, JournalState, OpenTask } from './journal-state.ts';
import type { JournalView } from './journal-view.ts';
import { FEED_BY_HASH, feedName, sourceName } from './record-names.ts';
import type { SourceRecord } from './source-record.ts';
import { finishedTask, type Task } from './task-record.ts';

/** Gathers one commit of the journal as data, so that a dry run can look at it without making it. */
export class CommitBuilder {
  /** The journal before the commit. */
  readonly view: JournalView;
  readonly state: JournalState;
  readonly now: number;
  /** Who makes the commit, and when. Each record and task that it adds notes that. */
  readonly signature: { by: string | undefined; at: string };
  readonly #amendments = new Map<string, Amendment>();

  constructor(view: JournalView, by?: string) {
    this.view = view;
    this.state = { ...structuredClone(view.state), clock: view.clock() };
    this.now = view.now();
    this.signature = { by, at: new Date(this.now).toISOString() };
  }

  build(): Commit {
    return { state: this.state, amendments: [...this.#amendments.values()] };
  }

  /** Takes the next number, for a record that is then given to `add`. */
  number(source: string): Numbered {
    const { by, at } = this.signature;
    return { feed: ++this.state.lastFeed, source, by, startedAt: at, keptSince: this.now };
  }

  add<Added extends JournalRecord>(record: Added): Added {
    this.#set('feed', feedName(record.feed), toStored(record));
    return record;
  }

  /** A field that is given as `undefined` is taken away. */
  amend(record: FeedRecord, fields: Partial<FeedRecord>): FeedRecord {
    this.#set('feed', feedName(record.feed), fields);
    return { ...record, ...fields };
  }

  /** Amends a feed that was there before, and starts its keep time again. */
  reopen(record: FeedRecord, fields: Partial<FeedRecord>): FeedRecord {
    const { state } = this;
    if (record.feed < state.keptFrom && !state.lingering.includes(record.feed)) state.lingering.push(record.feed);
    state.epoch++;
    return this.amend(record, { ...fields, keptSince: this.now });
  }

  /** From now on `feedByHash` finds this feed. */
  index(hash: string | undefined, { feed }: FeedRecord): void {
    if (hash !== undefined) this.#set(FEED_BY_HASH, hash, { feed });
  }

  /** Amends a source, and makes it known if it is new or was removed. */
  async addSource(name: string, fields: Partial<SourceRecord>): Promise<void> {
    const held = await this.view.source(name);
    const known = { name, since: held?.known?.since ?? this.now };
    this.amendSource(name, { source: keyOf(name), lastFeed: held?.lastFeed ?? 0, known, ...fields });
  }

  /** As this commit leaves it so far. */
  async source(name: string): Promise<Partial<SourceRecord>> {
    return { ...(await this.view.source(name)), ...this.#amendments.get(`source${sourceName(name)}`)?.fields };
  }

  amendSource(name: string, fields: Partial<SourceRecord>): void {
    this.#set('source', sourceName(name), fields);
  }

  /** Gives a task the next step. Call it after any task that it calls off has been taken out of `state.open`. */
  openTask(open: Omit<OpenTask, 'step' | 'ends'>, details: Omit<Task, 'step'>): Task {
    const { state } = this;
    const step = ++state.lastStep;
    const ended = this.view.state.open.filter((one) => !state.open.some(({ task }) => task === one.task));
    state.open.push({ ...open, step, ends: ended.length > 0 ? ended.map((one) => one.step) : undefined });
    return { step, ...this.signature, aliveAt: Date.now(), ...details };
  }

  /** An undo that is over at once. */
  finishedTask(step: number): Task {
    return finishedTask(step, this.signature.at, this.signature.by);
  }

  #set(kind: RecordKind, name: string, given: object): void {
    const fields = { ...this.#amendments.get(kind + name)?.fields, ...given };
    const without = Object.entries(fields).flatMap(([field, value]) => (value === undefined ? field : []));
    this.#amendments.set(kind + name, { kind, name, fields, without: without.length > 0 ? without : undefined });
  }
}
