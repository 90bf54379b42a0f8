import { keyOf } from '../../model/keys.ts';
import { momentOf, NEVER, type Stamp, stampOf, timeIn } from '../../model/merging/stamps.ts';
import {
  doneAt,
  type FeedRecord,
  feedName,
  headsAmong,
  isLive,
  type SourceRecord,
  seriesOf,
  sourceName,
  type Task,
} from './feed-record.ts';
import type { Commit, JournalState, JournalView } from './journal-view.ts';

/** Gathers one commit of the journal. */
export class CommitBuilder {
  readonly state: JournalState;
  readonly #view: JournalView;
  readonly #amendments = new Map<string, Commit['amendments'][number]>();

  constructor(view: JournalView) {
    this.#view = view;
    this.state = structuredClone(view.state);
  }

  commit(): Commit {
    return { state: this.state, amendments: [...this.#amendments.values()] };
  }

  add(record: FeedRecord): FeedRecord {
    this.state.lastFeed = record.feed;
    this.state.newest = Math.max(this.state.newest, record.time);
    return this.amend(record, record);
  }

  /** Amends a source, and makes it known if it is new or was removed. */
  async meet(name: string, fields: Partial<SourceRecord>): Promise<void> {
    const held = await this.#view.source(name);
    const known = { name, since: held?.known?.since ?? Date.now() };
    this.amendSource(name, { source: keyOf(name), lastFeed: held?.lastFeed ?? 0, known, ...fields });
  }

  amendSource(name: string, fields: Partial<SourceRecord>): void {
    this.#set('source', sourceName(name), fields);
  }

  /** The head of each series, or of those that are not older than a stamp. */
  heads(since: Stamp = NEVER): number[] {
    return Object.values(this.state.series).flatMap(({ head }) => (head && head.stamp >= since ? head.feed : []));
  }

  amend(record: FeedRecord, fields: Partial<FeedRecord>): FeedRecord {
    this.#set('feed', feedName(record.feed), fields);
    return { ...record, ...fields };
  }

  name(identity: string, { feed }: FeedRecord): void {
    this.#set('run', identity, { feed });
  }

  /** Its keep time begins again. */
  reopen(record: FeedRecord, fields: Partial<FeedRecord>): FeedRecord {
    const { state } = this;
    if (record.feed < state.keptFrom && !state.lingering.includes(record.feed)) state.lingering.push(record.feed);
    state.epoch++;
    return this.amend(record, { ...fields, keptSince: Date.now() });
  }

  open(task: number, rebuilds: boolean, details: Omit<Task, 'step'>): Task {
    const step = ++this.state.lastStep;
    const ended = this.#view.state.open.filter((one) => !this.state.open.some((other) => other.task === one.task));
    this.state.open.push({ task, step, rebuilds, ends: ended.length > 0 ? ended.map((one) => one.step) : undefined });
    return { step, ...details };
  }

  /** Gives the feed the next step, and notes which heads it has to mind. */
  async admit(record: FeedRecord, shards: number): Promise<FeedRecord> {
    const { state } = this;
    const replaced = await this.#earlierReading(record);
    if (replaced) await this.takeOut(replaced, doneAt(state.lastStep + 1));
    if (record.content) this.name(record.content, record);

    const stamp = stampOf(record);
    const heads = this.heads(replaced ? NEVER : momentOf(stamp));
    const isFirst = !(await this.#view.source(record.source))?.isIn;
    if (isFirst || replaced) this.amendSource(record.source, { isIn: true });
    let previous: { feed: number; stamp: string } | null = null;
    if (record.full) {
      const { head = null } = state.series[seriesOf(record)] ?? {};
      const isHead = !head || head.stamp < stamp;
      if (isHead && !replaced) previous = head;
      state.series[seriesOf(record)] = {
        head: isHead ? { feed: record.feed, stamp } : head,
        supersedes: state.lastFeed,
      };
    }
    const intake = this.open(record.feed, replaced !== null, {
      isFirst: isFirst || undefined,
      previous: previous?.feed,
      // A new row brings an archived product back, even if it is the same as the last.
      skips: previous !== null && !record.isInherited && timeIn(previous.stamp) >= state.archivedBefore,
      heads,
      shares: new Array(shards).fill(null),
    });
    state.newest = Math.max(state.newest, record.time);
    return this.amend(record, { intake, replaces: replaced?.feed });
  }

  async takeOut(record: FeedRecord, undo: Task): Promise<FeedRecord> {
    const { state } = this;
    // What it has yet to write need not be written, unless that undoes another feed.
    state.open = state.open.filter(({ task, rebuilds }) => task !== record.feed || rebuilds);
    const others = (await this.#view.keptFeeds()).filter(
      ({ feed, undo, act }) => feed !== record.feed && !undo && !act,
    );
    const series = state.series[seriesOf(record)];
    if (series?.head?.feed === record.feed) {
      const head = headsAmong(others).get(seriesOf(record));
      series.head = head ? { feed: head.feed, stamp: stampOf(head) } : null;
    }
    const isSibling = (other: FeedRecord): boolean => isLive(other) && keyOf(other.source) === keyOf(record.source);
    if (!others.some(isSibling) && !(await this.#view.source(record.source))?.base) {
      this.amendSource(record.source, { isIn: false });
    }
    state.newest = others.reduce((newest, { time }) => Math.max(newest, time), state.newestExpired);
    return this.reopen(record, { undo });
  }

  async #earlierReading({ feed, content }: FeedRecord): Promise<FeedRecord | null> {
    const earlier = content === undefined ? null : await this.#view.feedKnownAs(content);
    if (!earlier || earlier.feed === feed || !isLive(earlier)) return null;
    return this.#view.keptUntil(earlier) === null ? null : earlier;
  }

  #set(kind: 'feed' | 'source' | 'run', name: string, fields: object): void {
    const earlier = this.#amendments.get(kind + name)?.fields;
    this.#amendments.set(kind + name, { kind, name, fields: { ...earlier, ...fields } });
  }
}
