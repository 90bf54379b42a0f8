/** Reads what kept feeds and bases say of a key. A task's inputs are joined by key, and each pair knows its run. */
import type { Contribution } from '../../model/items/facts.ts';
import { decodeContribution } from '../../model/items/item-codec.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import { contributionFrom, type Entry, type Origin } from '../../model/rows/entry.ts';
import { decodeEntry } from '../../model/rows/entry-codec.ts';
import type { RecordStore } from '../../stores/store.ts';
import { openBase, openEntries } from '../runs/format-2-runs.ts';
import type { RunRef } from '../runs/pages.ts';
import type { Pair, Run } from '../runs/run.ts';
import { type FeedRecord, isLive, originOf } from './feed-record.ts';
import type { JournalView } from './journal-view.ts';
import { seriesOf } from './series.ts';
import type { SourceRecord } from './source-record.ts';

/** The run of a feed, or of a source's base. */
export interface InputFeed {
  run: Run;
  source: Key;
  /** `null` for a base, whose contributions carry their own stamps. */
  origin: Origin | null;
  /** Set only for a full feed that also says something of the SKUs that it has no row for. */
  series: string | null;
}

/** What one feed has for one key. `text` is `null` where a full feed has no entry, which is a statement too. */
export interface FeedEntry {
  input: InputFeed;
  text: string | null;
}

/** Opens each feed's run once, because a join tells its inputs apart by their run objects. */
export class InputOpener {
  readonly view: JournalView;
  readonly #store: RecordStore;
  readonly #opened = new Map<number, InputFeed>();

  constructor(store: RecordStore, view: JournalView) {
    this.view = view;
    this.#store = store;
  }

  /** `staged` is the run of a feed that is not in the store yet. */
  async feed(record: FeedRecord, staged?: Run): Promise<InputFeed> {
    const known = this.#opened.get(record.feed);
    if (known) return known;
    const origin = originOf(record);
    const run = staged ?? (await openEntries(this.#store, record.entries as RunRef));
    const input = {
      run,
      source: origin.source,
      origin,
      series: origin.lists || origin.stock ? seriesOf(record) : null,
    };
    this.#opened.set(record.feed, input);
    return input;
  }

  async feeds(records: readonly FeedRecord[]): Promise<InputFeed[]> {
    const inputs: InputFeed[] = [];
    for (const record of records) inputs.push(await this.feed(record));
    return inputs;
  }

  async bases(sources: readonly (Pick<SourceRecord, 'source' | 'base'> | null)[]): Promise<InputFeed[]> {
    const inputs: InputFeed[] = [];
    for (const record of sources) {
      if (!record?.base) continue;
      const run = await openBase(this.#store, record.base.accounts);
      inputs.push({ run, source: record.source, origin: null, series: null });
    }
    return inputs;
  }

  /** The kept feeds that went in before a step and are not undone, as far as they are wanted. */
  async feedsBefore(step: number, isWanted: (record: FeedRecord) => boolean): Promise<InputFeed[]> {
    const earlier = (await this.view.keptFeeds()).filter((one) => isLive(one) && (one.intake?.step as number) < step);
    return this.feeds(earlier.filter(isWanted));
  }

  /** All that a source has said before a step. */
  async wholeSource(source: string, step: number): Promise<InputFeed[]> {
    const feeds = await this.feedsBefore(step, (record) => keyOf(record.source) === keyOf(source));
    return feeds.concat(await this.bases([await this.view.source(source)]));
  }
}

/** Picks the entries of some feeds out of a key's pairs. Only `source`'s full feeds count where they have no entry. */
export class InputFeeds {
  readonly all: readonly InputFeed[];
  readonly #byRun: Map<Run, InputFeed>;
  /** The source's own full feeds, newest first. */
  readonly #full: Set<InputFeed>;

  constructor(all: readonly InputFeed[], source: Key) {
    this.all = all;
    this.#byRun = new Map(all.map((input) => [input.run, input]));
    const stampOf = ({ origin }: InputFeed): string => origin?.feed ?? '';
    const full = all.filter((input) => input.series !== null && input.source === source);
    this.#full = new Set(full.sort((a, b) => (stampOf(a) > stampOf(b) ? -1 : 1)));
  }

  feedOf({ run }: Pair): InputFeed | undefined {
    return this.#byRun.get(run);
  }

  /** An entry that a newer feed of the same series repeats is left out, since merging it would add nothing. */
  entries(pairs: readonly Pair[]): FeedEntry[] {
    const entries: FeedEntry[] = [];
    if (this.all.length === 0) return entries;
    const texts = new Map<InputFeed, string>();
    for (const pair of pairs) {
      const input = this.#byRun.get(pair.run);
      if (input && this.#full.has(input)) texts.set(input, entryTextOf(pair));
      else if (input) entries.push({ input, text: entryTextOf(pair) });
    }
    const newer = new Map<string | null, string | null>();
    for (const input of this.#full) {
      const text = texts.get(input) ?? null;
      if (newer.get(input.series) !== text) entries.push({ input, text });
      newer.set(input.series, text);
    }
    return entries;
  }

  contributions(pairs: readonly Pair[]): Contribution[] {
    return this.entries(pairs).map(contributionIn);
  }
}

export function contributionIn({ input: { origin }, text }: FeedEntry): Contribution {
  return origin ? contributionFrom(entryIn(text), origin) : decodeContribution(text as string);
}

export function entryIn(text: string | null): Entry | null {
  return text === null ? null : decodeEntry(text);
}

/** The text of a feed's entry among a key's pairs; `null` where it has none. */
export function entryTextIn(pairs: readonly Pair[], input: InputFeed | undefined): string | null {
  const pair = input && pairs.find(({ run }) => run === input.run);
  return pair ? entryTextOf(pair) : null;
}

/** Leaves out the line numbers that follow the entry, so that a row which has only moved compares as equal. */
export function entryTextOf({ text }: Pair): string {
  const end = text.lastIndexOf('\0');
  return end < 0 ? text : text.slice(0, end);
}
