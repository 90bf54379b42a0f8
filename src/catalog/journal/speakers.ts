/** What kept feeds and bases say of a key, read from their runs. */

import { accountFrom, type Entry, type Origin } from '../../model/entry.ts';
import { decodeEntry } from '../../model/entry-codec.ts';
import type { Account } from '../../model/facts.ts';
import { decodeAccount } from '../../model/item-codec.ts';
import type { Key } from '../../model/keys.ts';
import type { RecordStore } from '../../stores/store.ts';
import { openRun, type RunRef } from '../runs/pages.ts';
import type { Pair, Run } from '../runs/run.ts';
import { type FeedRecord, originOf, type SourceRecord, seriesOf } from './feed-record.ts';

/** A feed, or a source's base. */
export interface Speaker {
  run: Run;
  source: Key;
  /** `null` for a base, whose accounts carry their own stamps. */
  origin: Origin | null;
  /** `null` for a base, a delta, and a full feed that says nothing of SKUs that it lacks. */
  series: string | null;
}

/** `text` is `null` where a full feed has no entry. */
export interface Saying {
  speaker: Speaker;
  text: string | null;
}

export async function feedSpeaker(store: RecordStore, record: FeedRecord, staged?: Run): Promise<Speaker> {
  const origin = originOf(record);
  const run = staged ?? (await openRun(store, record.entries as RunRef));
  return { run, source: origin.source, origin, series: origin.lists || origin.stock ? seriesOf(record) : null };
}

export async function baseSpeakers(
  store: RecordStore,
  sources: readonly (Pick<SourceRecord, 'source' | 'base'> | null)[],
): Promise<Speaker[]> {
  const speakers: Speaker[] = [];
  for (const record of sources) {
    if (!record?.base) continue;
    speakers.push({
      run: await openRun(store, record.base.accounts),
      source: record.source,
      origin: null,
      series: null,
    });
  }
  return speakers;
}

/** Some speakers, heard on behalf of one source. Another source's silence is no saying. */
export class Speakers {
  readonly all: readonly Speaker[];
  readonly #byRun: Map<Run, Speaker>;
  /** The source's own full feeds, newest first. */
  readonly #full: Set<Speaker>;
  readonly #otherStock: Speaker[];

  constructor(all: readonly Speaker[], source: Key) {
    this.all = all;
    this.#byRun = new Map(all.map((speaker) => [speaker.run, speaker]));
    const stampOf = ({ origin }: Speaker): string => origin?.feed ?? '';
    const full = all.filter((speaker) => speaker.series !== null && speaker.source === source);
    this.#full = new Set(full.sort((a, b) => (stampOf(a) > stampOf(b) ? -1 : 1)));
    this.#otherStock = all.filter((speaker) => speaker.origin?.stock && speaker.source !== source);
  }

  speakerOf({ run }: Pair): Speaker | undefined {
    return this.#byRun.get(run);
  }

  /** What a newer feed of the same series repeats is left out, since it could add nothing. */
  sayings(pairs: readonly Pair[]): Saying[] {
    const sayings: Saying[] = [];
    if (this.all.length === 0) return sayings;
    const texts = new Map<Speaker, string>();
    for (const pair of pairs) {
      const speaker = this.#byRun.get(pair.run);
      if (speaker && this.#full.has(speaker)) texts.set(speaker, entryTextOf(pair));
      else if (speaker) sayings.push({ speaker, text: entryTextOf(pair) });
    }
    const newer = new Map<string | null, string | null>();
    for (const speaker of this.#full) {
      const text = texts.get(speaker) ?? null;
      if (newer.get(speaker.series) !== text) sayings.push({ speaker, text });
      newer.set(speaker.series, text);
    }
    return sayings;
  }

  /** That other sources' full feeds give no stock for a key, which counts only where they have once given some. */
  silences(pairs: readonly Pair[]): Saying[] {
    const silent = this.#otherStock.filter((speaker) => !pairs.some(({ run }) => run === speaker.run));
    return silent.map((speaker) => ({ speaker, text: null }));
  }

  accounts(pairs: readonly Pair[]): Account[] {
    return this.sayings(pairs).map(accountSaid);
  }
}

export function accountSaid({ speaker: { origin }, text }: Saying): Account {
  return origin ? accountFrom(entryIn(text), origin) : decodeAccount(text as string);
}

export function entryIn(text: string | null): Entry | null {
  return text === null ? null : decodeEntry(text);
}

/** Without the marks of its rows. */
export function entryTextOf({ text }: Pair): string {
  const end = text.lastIndexOf('\0');
  return end < 0 ? text : text.slice(0, end);
}
