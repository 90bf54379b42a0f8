/** The journal's transitions, as data: a commit can be made, or only supposed for a rehearsal. */
import { PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import { momentOf, stampOf, timeIn } from '../../model/stamps.ts';
import type { FeedDescription } from '../import/describe-feed.ts';
import {
  type FeedRecord,
  feedName,
  hashOf,
  isLive,
  NO_COUNTS,
  seriesOf,
  sourceName,
  type Task,
} from './feed-record.ts';
import type { Commit, JournalState, JournalView } from './journal-view.ts';

const FILE_NAMES_KEPT = 20;
const FILE_NAME_LENGTH = 200;

/** A feed that has been read. */
export interface Arrival
  extends FeedDescription,
    Pick<FeedRecord, 'columns' | 'expected' | 'entries' | 'report' | 'rejects'> {}

export interface Registration {
  record: FeedRecord;
  /** `null` where the journal already has all that it needs. */
  commit: Commit | null;
}

/** The earlier feed that an import is another run of, if it is one. */
export async function recognise(view: JournalView, feed: FeedDescription): Promise<FeedRecord | null> {
  const identity = identityOf(feed);
  const record =
    feed.time === null
      ? await view.feed((await view.source(feed.source))?.lastFeed ?? 0)
      : await view.feedKnownAs(identity);
  if (record?.identity !== identity) return null;
  const state = view.stateOf(record);
  return state === 'unfinished' || state === 'held' || (state === 'finished' && feed.time !== null) ? record : null;
}

/** False for a feed that format 1 left held or unfinished: its file has more than the store. */
export function isStaged(record: FeedRecord): boolean {
  return record.report !== undefined || record.intake !== undefined;
}

/** Gives a feed its number and, unless it is held, its step. `shards` is `null` for one that is held. */
export async function register(view: JournalView, arrival: Arrival, shards: number | null): Promise<Registration> {
  const known = await recognise(view, arrival);
  if (known && isStaged(known) && (known.intake || shards === null)) return { record: known, commit: null };

  const change = new Transition(view);
  const { columns, expected, entries, report, rejects } = arrival;
  const staged = { columns, expected, entries, report, rejects };
  let record = known
    ? change.reopen(known, isStaged(known) ? {} : staged)
    : change.add({ ...newRecord(change.state, arrival), ...staged });
  if (arrival.time !== null) change.name(record.identity, record);
  if (shards !== null) record = await change.admit(record, shards);
  return { record, commit: change.commit() };
}

/** Lets a held feed in, under its first time. */
export async function release(view: JournalView, feed: number): Promise<Registration> {
  const record = await view.requireFeed(feed);
  const state = view.stateOf(record);
  if (state === 'unfinished' && !record.entries) {
    throw closed(record, 'cannot be finished: it began before feeds were kept; import its files again');
  }
  if (state === 'finished' || state === 'unfinished' || state === 'undoing') return { record, commit: null };
  if (state !== 'held') throw closed(record, `cannot be finished: ${WHY_CLOSED[state]}; import its files again`);
  const change = new Transition(view);
  return { record: await change.admit(change.reopen(record, {}), 1), commit: change.commit() };
}

/** Takes a feed out, or discards one that never went in. */
export async function withdraw(view: JournalView, feed: number): Promise<Registration> {
  const record = await view.requireFeed(feed);
  if (record.undo) return { record, commit: null };
  if (record.isInherited && (record.intake || !record.entries)) {
    throw closed(record, 'cannot be undone: it was imported before feeds were kept; import one that corrects it');
  }
  if (view.keptUntil(record) === null) {
    throw closed(record, `cannot be undone: feeds are kept for ${view.state.keep}; import one that corrects it`);
  }
  const change = new Transition(view);
  const undo = record.intake ? change.open(-feed, true, { shares: [null] }) : doneAt(0);
  return { record: await change.takeOut(record, undo), commit: change.commit() };
}

const WHY_CLOSED = {
  superseded: 'another full feed of its source has gone in since it was held',
  expired: 'it was held for longer than feeds are kept',
  undone: 'it has been undone',
};

export function closed({ feed }: FeedRecord, problem: string): PartlineError {
  return new PartlineError('FEED_CLOSED', `Feed ${feed} ${problem}.`);
}

/** Gathers one commit. */
class Transition {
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
    this.#set('source', sourceName(record.source), { source: keyOf(record.source), lastFeed: record.feed });
    return this.amend(record, record);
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
    this.state.open.push({ task, step, rebuilds });
    return { step, ...details };
  }

  /** Gives the feed the next step, and notes which heads it has to mind. */
  async admit(record: FeedRecord, shards: number): Promise<FeedRecord> {
    const { state } = this;
    const replaced = await this.#earlierReading(record);
    if (replaced) await this.takeOut(replaced, doneAt(state.lastStep + 1));
    if (record.content) this.name(record.content, record);

    const stamp = stampOf(record);
    const heads = Object.values(state.series).flatMap(({ head }) =>
      head && head.feed !== record.feed && momentOf(head.stamp) >= momentOf(stamp) ? head.feed : [],
    );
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
    const others = (await this.#view.keptFeeds()).filter(({ feed, undo }) => feed !== record.feed && !undo);
    const series = state.series[seriesOf(record)];
    if (series?.head?.feed === record.feed) {
      series.head = null;
      for (const other of others.filter((one) => one.full && isLive(one) && seriesOf(one) === seriesOf(record))) {
        const stamp = stampOf(other);
        if (stamp > (series.head?.stamp ?? '')) series.head = { feed: other.feed, stamp };
      }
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

/** An undo that has nothing to write of its own. */
function doneAt(step: number): Task {
  return { step, shares: [], counts: NO_COUNTS, finishedAt: new Date().toISOString() };
}

function identityOf({ source, time, full, digest }: FeedDescription): string {
  return hashOf(JSON.stringify([keyOf(source), time, full, digest]));
}

function newRecord(state: JournalState, feed: Arrival): Omit<FeedRecord, 'columns' | 'expected'> {
  const { source, time, full, counter, files, contentDigest } = feed;
  const now = new Date();
  return {
    feed: state.lastFeed + 1,
    source,
    // An undated feed is newer than all before it, even than one that is dated ahead.
    time: time ?? Math.max(now.getTime(), state.newest + 1),
    full,
    counter,
    identity: identityOf(feed),
    content: time === null ? undefined : hashOf(JSON.stringify([keyOf(source), time, contentDigest])),
    files: files.slice(0, FILE_NAMES_KEPT).map((name) => name.slice(-FILE_NAME_LENGTH)),
    startedAt: now.toISOString(),
    keptSince: now.getTime(),
  };
}
