/** What the journal holds, and the feeds' records as it knows them. */
import { PartlineError } from '../../model/errors.ts';
import type { Rank } from '../../model/items/facts.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import type { Stamp } from '../../model/merging/stamps.ts';
import type { FeedState, FeedSummary } from '../../model/schemas/index.ts';
import { DAY_MS, durationOf } from '../../model/time.ts';
import type { RecordKind, RecordStore } from '../../stores/store.ts';
import { Records } from '../records.ts';
import {
  countsSoFar,
  doneAt,
  type FeedRecord,
  feedName,
  headingOf,
  importCounts,
  type SourceRecord,
  seriesOf,
  seriesPrefix,
  sourceName,
  sumOf,
} from './feed-record.ts';

export interface JournalState {
  lastFeed: number;
  lastStep: number;
  /** The latest time of any feed that is not undone, and of any such that has expired. */
  newest: number;
  newestExpired: number;
  /** The tasks that are not known to be finished, by step. */
  open: OpenTask[];
  /** The steps of corrections and of moves to or from the archive, while they are written. */
  editing: { step: number; id: string; since: number }[];
  series: Record<string, Series>;
  ranks: [source: Key, Rank][];
  /** Each source's last removal. It undoes all of the source's feeds before it, which are too many to amend. */
  removals: { source: Key; feed: number; step: number; at: string }[];
  /** How many of the feeds' numbers went to failed imports. */
  failures: number;
  /** The sources whose last import failed, each by the start of its hash. */
  failing: [source: string, feed: number][];
  keep: string;
  /** The feeds from this number on are kept, and of the earlier ones those that linger. */
  keptFrom: number;
  lingering: number[];
  /** Expired feeds whose entries are still needed: the newest of each series. */
  anchors: number[];
  /** Expiry waits until this feed is past the keep time too. */
  foldsWith: number;
  /** Rises whenever an older feed is released, undone or expired, which makes an expiry under way start again. */
  epoch: number;
  /** Products whose newest row is older may be in the archive. */
  archivedBefore: number;
  /** Tells a copy from its original, whose steps go their own ways from then on. */
  copy?: string;
}

export interface OpenTask {
  task: number;
  step: number;
  /** It undoes or ranks something. */
  rebuilds: boolean;
  /** The steps of unfinished tasks that it has called off. Their writers may go on until it is finished. */
  ends?: number[] | undefined;
}

export interface Series {
  /** Its newest feed that is not undone. */
  head: { feed: number; stamp: Stamp } | null;
  /** Held feeds up to this number are superseded. */
  supersedes: number;
}

export interface Amendment {
  kind: RecordKind;
  name: string;
  fields: object;
}

export interface Commit {
  state: JournalState;
  amendments: Amendment[];
}

/** `version` is the journal's, from when the record was last amended. */
type Versioned<T> = T & { version?: number };

/** A held feed waits for a person, however short the keep time. */
const LEAST_HOLD_MS = 14 * DAY_MS;
const LAST_TIME = Date.UTC(9999, 11, 31);

/** The journal at one moment. Records are read when they are asked for, so they may be newer. */
export class JournalView {
  readonly version: number;
  readonly state: Readonly<JournalState>;
  readonly amendments: readonly Amendment[];
  readonly #store: RecordStore;
  readonly #earlier: JournalView | undefined;

  constructor(
    store: RecordStore,
    version: number,
    state: JournalState,
    amendments: Amendment[],
    earlier?: JournalView,
  ) {
    this.#store = store;
    this.version = version;
    this.state = state;
    this.amendments = amendments;
    this.#earlier = earlier;
  }

  /** As it would be after a commit that is only rehearsed, whatever others commit meanwhile. */
  supposing(commit: Commit | null): JournalView {
    if (!commit) return this;
    return new JournalView(this.#store, Number.POSITIVE_INFINITY, commit.state, commit.amendments, this);
  }

  /** No feed or act has been registered, though imports may have failed. */
  isBlank(): boolean {
    return this.state.lastFeed === this.state.failures;
  }

  async feed(feed: number): Promise<FeedRecord | null> {
    const record = await this.#get<FeedRecord>('feed', feedName(feed));
    return record && this.#afterRemovals(record);
  }

  async requireFeed(feed: number): Promise<FeedRecord> {
    const record = Number.isSafeInteger(feed) && feed > 0 ? await this.feed(feed) : null;
    if (!record) throw new PartlineError('NOT_FOUND', `There is no feed ${feed}.`);
    return record;
  }

  /** For a number that a user gives, which must not be an act's. */
  async requireImport(feed: number): Promise<FeedRecord> {
    const record = await this.requireFeed(feed);
    if (record.act)
      throw new PartlineError(
        'NOT_FOUND',
        `There is no feed ${feed}: that number went to a change of ${record.source}.`,
      );
    return record;
  }

  /** By number, without the acts. */
  async feeds(from = 1): Promise<FeedRecord[]> {
    return (await this.#numbered(from)).filter(({ act }) => !act);
  }

  /** The feeds and acts whose runs are in the store: those that are kept, and the anchors. */
  async keptFeeds(): Promise<FeedRecord[]> {
    const { keptFrom, lingering, anchors } = this.state;
    const earlier: FeedRecord[] = [];
    for (const feed of new Set([...anchors, ...lingering])) earlier.push(await this.requireFeed(feed));
    return earlier.concat(await this.#numbered(keptFrom));
  }

  /** The feed that had this identity last. */
  async feedKnownAs(identity: string): Promise<FeedRecord | null> {
    const known = await this.#get<{ feed: number }>('run', identity);
    return known && this.feed(known.feed);
  }

  source(source: string): Promise<SourceRecord | null> {
    return this.#get('source', sourceName(source));
  }

  sources(): Promise<SourceRecord[]> {
    return this.#list('source', '');
  }

  /** The steps under which items may still be written. */
  openSteps(): number[] {
    const { open, editing } = this.state;
    return [...open.flatMap(({ step, ends = [] }) => [step, ...ends]), ...editing.map(({ step }) => step)];
  }

  /** Of the sources that have ever been given one. */
  ranks(): Map<Key, Rank> {
    return new Map(this.state.ranks);
  }

  /** The newest feed of each series, of one source or of all. */
  heads(source?: string, lists?: boolean): NonNullable<Series['head']>[] {
    const prefixes = (lists ? [true] : [true, false]).flatMap((lists) =>
      [true, false].map((stock) => (source === undefined ? '' : seriesPrefix(source, { lists, stock }))),
    );
    return Object.entries(this.state.series).flatMap(([name, { head }]) =>
      head && prefixes.some((prefix) => name.startsWith(prefix)) ? head : [],
    );
  }

  /** When the feed expires; `null` once it has. */
  keptUntil(record: FeedRecord): number | null {
    const { keep, keptFrom, lingering } = this.state;
    const isHeld = !record.intake && !record.undo;
    const until = record.keptSince + Math.max(durationOf(keep), isHeld ? LEAST_HOLD_MS : 0);
    return (record.feed >= keptFrom || lingering.includes(record.feed)) && until > Date.now() ? until : null;
  }

  stateOf(record: FeedRecord): FeedState {
    if (record.error) return 'failed';
    if (record.undo) return record.undo.finishedAt ? 'undone' : 'undoing';
    if (record.intake) return record.intake.finishedAt ? 'finished' : 'unfinished';
    if (record.isInherited && !record.entries) return 'unfinished';
    // Format 1 did not note a feed's other columns.
    const series = record.isInherited ? seriesPrefix(record.source, record.columns) : seriesOf(record);
    const isSuperseded = Object.entries(this.state.series).some(
      ([name, { supersedes }]) =>
        (record.isInherited ? name.startsWith(series) : name === series) && record.feed <= supersedes,
    );
    if (record.full && isSuperseded) return 'superseded';
    return this.keptUntil(record) === null ? 'expired' : 'held';
  }

  summaryOf(record: FeedRecord): FeedSummary {
    const { files, startedAt, intake, expected, error } = record;
    const state = this.stateOf(record);
    let counts = expected;
    if (intake) counts = intake.counts ? importCounts(expected, intake.counts) : countsSoFar(expected, intake);
    const canUndo = state === 'held' || (isLiveState(state) && !record.isInherited);
    const until = canUndo ? this.keptUntil(record) : null;
    return {
      ...headingOf(record),
      state,
      files,
      startedAt,
      finishedAt: intake?.finishedAt ?? null,
      undoUntil: until === null ? null : new Date(Math.min(until, LAST_TIME)).toISOString(),
      ...counts,
      requests: (intake?.counts ?? sumOf(intake?.shares ?? [])).requests,
      ...(error && { error }),
    };
  }

  async #numbered(from: number): Promise<FeedRecord[]> {
    const records = await this.#list<FeedRecord>('feed', feedName(from));
    return records.filter(({ feed }) => feed <= this.state.lastFeed).map((record) => this.#afterRemovals(record));
  }

  #afterRemovals(record: FeedRecord): FeedRecord {
    const removal = this.state.removals.find(
      ({ source, feed }) => feed > record.feed && source === keyOf(record.source),
    );
    return removal && !record.undo && !record.act ? { ...record, undo: doneAt(removal.step, removal.at) } : record;
  }

  async #get<T extends object>(kind: RecordKind, name: string): Promise<T | null> {
    return this.#overlaid(kind, name, await new Records<T>(this.#store, kind).get(name));
  }

  async #list<T extends object>(kind: RecordKind, from: string): Promise<T[]> {
    const stored = await this.#store.listRecords(kind, { from });
    const records = new Map<string, T | null>(stored.map(({ name, text }) => [name, JSON.parse(text)]));
    for (const amendment of [...(this.#earlier?.amendments ?? []), ...this.amendments]) {
      if (amendment.kind !== kind || amendment.name < from) continue;
      records.set(amendment.name, this.#overlaid(kind, amendment.name, records.get(amendment.name) ?? null));
    }
    return [...records.values()] as T[];
  }

  #overlaid<T extends object>(kind: RecordKind, name: string, stored: T | null): T | null {
    const record = this.#earlier ? this.#earlier.#overlaid(kind, name, stored) : stored;
    const amendment = this.amendments.find((one) => one.kind === kind && one.name === name);
    return amendment ? (amended(record, amendment.fields, this.version) as T) : record;
  }
}

function isLiveState(state: FeedState): boolean {
  return state === 'finished' || state === 'unfinished';
}

export function amended(held: Versioned<object> | null, fields: object, version: number): Versioned<object> {
  return held && (held.version ?? 0) >= version ? held : { ...held, ...fields, version };
}
