/** What kept feeds and bases say of a key, read from their runs. */

import type { Contribution } from '../../model/items/facts.ts';
import { decodeContribution } from '../../model/items/item-codec.ts';
import type { Key } from '../../model/keys.ts';
import { contributionFrom, type Entry, type Origin } from '../../model/rows/entry.ts';
import { decodeEntry } from '../../model/rows/entry-codec.ts';
import type { RecordStore } from '../../stores/store.ts';
import { type FeedRecord, originOf, type SourceRecord, seriesOf } from '../journal/feed-record.ts';
import { openRun, type RunRef } from '../runs/pages.ts';
import type { Pair, Run } from '../runs/run.ts';

/** A feed, or a source's base. */
export interface InputFeed {
  run: Run;
  source: Key;
  /** `null` for a base, whose contributions carry their own stamps. */
  origin: Origin | null;
  /** `null` for a base, a delta, and a full feed that says nothing of SKUs that it lacks. */
  series: string | null;
}

/** `text` is `null` where a full feed has no entry. */
export interface FeedEntry {
  input: InputFeed;
  text: string | null;
}

export async function openInputFeed(store: RecordStore, record: FeedRecord, staged?: Run): Promise<InputFeed> {
  const origin = originOf(record);
  const run = staged ?? (await openRun(store, record.entries as RunRef));
  return { run, source: origin.source, origin, series: origin.lists || origin.stock ? seriesOf(record) : null };
}

export async function openBases(
  store: RecordStore,
  sources: readonly (Pick<SourceRecord, 'source' | 'base'> | null)[],
): Promise<InputFeed[]> {
  const inputs: InputFeed[] = [];
  for (const record of sources) {
    if (!record?.base) continue;
    inputs.push({
      run: await openRun(store, record.base.accounts),
      source: record.source,
      origin: null,
      series: null,
    });
  }
  return inputs;
}

/** Some inputs, heard on behalf of one source. Another source's silence is no feedEntry. */
export class InputFeeds {
  readonly all: readonly InputFeed[];
  readonly #byRun: Map<Run, InputFeed>;
  /** The source's own full feeds, newest first. */
  readonly #full: Set<InputFeed>;
  readonly #otherStock: InputFeed[];

  constructor(all: readonly InputFeed[], source: Key) {
    this.all = all;
    this.#byRun = new Map(all.map((input) => [input.run, input]));
    const stampOf = ({ origin }: InputFeed): string => origin?.feed ?? '';
    const full = all.filter((input) => input.series !== null && input.source === source);
    this.#full = new Set(full.sort((a, b) => (stampOf(a) > stampOf(b) ? -1 : 1)));
    this.#otherStock = all.filter((input) => input.origin?.stock && input.source !== source);
  }

  feedOf({ run }: Pair): InputFeed | undefined {
    return this.#byRun.get(run);
  }

  /** What a newer feed of the same series repeats is left out, since it could add nothing. */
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

  /** That other sources' full feeds give no stock for a key, which counts only where they have once given some. */
  silences(pairs: readonly Pair[]): FeedEntry[] {
    const silent = this.#otherStock.filter((input) => !pairs.some(({ run }) => run === input.run));
    return silent.map((input) => ({ input, text: null }));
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

/** Without the marks of its rows. */
export function entryTextOf({ text }: Pair): string {
  const end = text.lastIndexOf('\0');
  return end < 0 ? text : text.slice(0, end);
}
