/** Reads the segments as one ordered set of tags. */
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import { sortKeys } from '../../model/keys.ts';
import { isAfter, isWithin, type Tag, type TagRange } from '../../model/search/tags.ts';
import type { RecordStore } from '../../stores/store.ts';
import { RunGone } from '../runs/pages.ts';
import { countUpTo, inRounds } from '../runs/sorter.ts';
import { tagsInBlock } from './blocks.ts';
import { listSegments, openSegment, type Segment } from './segments.ts';

const SCANNED_AT_ONCE = 16;

/** Segments never change, and no two share a name, so what was read once stays true. */
class Caches {
  readonly segments = new LRUCache<string, Segment>({ max: 300 });
  /** It has room for the numbers of about two million products. */
  readonly texts = new LRUCache<string, string>({ maxSize: 100_000_000, sizeCalculation: ({ length }) => length });
  readonly tags = new LRUCache<string, Tag[]>({ maxSize: 400_000, sizeCalculation: ({ length }) => length });
}

const cachesByStore = new WeakMap<RecordStore, Caches>();

export class SearchIndex {
  /** About how many numbers it has. */
  readonly size: number;
  readonly #segments: ReadonlyMap<string, Segment>;
  readonly #caches: Caches;

  private constructor(segments: ReadonlyMap<string, Segment>, size: number, caches: Caches) {
    this.#segments = segments;
    this.size = size;
    this.#caches = caches;
  }

  /** The work starts again if a segment is replaced under it. */
  static async using<T>(store: RecordStore, work: (index: SearchIndex) => Promise<T>): Promise<T> {
    const caches = cachesByStore.get(store) ?? new Caches();
    cachesByStore.set(store, caches);
    for (let failedWith: string | undefined; ; ) {
      const refs = await listSegments(store);
      const names = refs.map(({ name }) => name).join();
      if (names === failedWith)
        throw new PartlineError(
          'STORE_DAMAGED',
          'A part of the search index is missing; run `partline check --repair`.',
        );
      try {
        const segments = new Map<string, Segment>();
        for (const ref of refs) {
          const segment = caches.segments.get(ref.name) ?? (await openSegment(store, ref));
          caches.segments.set(ref.name, segment);
          segments.set(ref.name, segment);
        }
        const size = refs.reduce((sum, ref) => sum + ref.size, 0);
        return await work(new SearchIndex(segments, size, caches));
      } catch (error) {
        if (!(error instanceof RunGone)) throw error;
        failedWith = names;
      }
    }
  }

  /** For each range, its first tags in order. */
  async findTags(ranges: readonly TagRange[], limit: number): Promise<Tag[][]> {
    const found: Tag[][] = [];
    for (const range of ranges) {
      const lists = await Promise.all([...this.#segments.keys()].map((name) => this.#firstIn(name, range, limit)));
      found.push(distinctInOrder(lists).slice(0, limit));
    }
    return found;
  }

  /** The tags of a range that match a pattern, in order. The pattern is tried on whole blocks first, so it has no anchors. */
  async *scan(range: TagRange, pattern: RegExp, signal: AbortSignal | undefined): AsyncIterable<Tag[]> {
    const streams = [...this.#segments.keys()].map((name) => {
      const waiting = this.#blocksOf(name, range);
      let texts: string[] = [];
      return async (): Promise<Tag[] | undefined> => {
        for (;;) {
          for (let text = texts.shift(); text !== undefined; text = texts.shift()) {
            const tags = pattern.test(text) ? tagsInBlock(text) : [];
            const matching = tags.filter((tag) => pattern.test(tag) && isWithin(tag, range));
            if (matching.length > 0) return matching;
          }
          if (waiting.length === 0) return undefined;
          // SQLite's calls are synchronous, and blocks in the cache need none, so let other requests run.
          await setImmediate();
          throwIfAborted(signal);
          texts = await Promise.all(waiting.splice(0, SCANNED_AT_ONCE).map((at) => this.#text(name, at)));
        }
      };
    });
    for await (const lists of inRounds(streams, isAfter)) yield distinctInOrder(lists);
  }

  async #firstIn(name: string, range: TagRange, limit: number): Promise<Tag[]> {
    let found: Tag[] = [];
    for (const at of this.#blocksOf(name, range)) {
      const tags = this.#caches.tags.get(name + at) ?? tagsInBlock(await this.#text(name, at));
      this.#caches.tags.set(name + at, tags);
      const [from, before] = [countBefore(range.from, tags), countBefore(range.before, tags)];
      found = found.concat(tags.slice(from, Math.min(before, from + limit - found.length)));
      if (found.length === limit) break;
    }
    return found;
  }

  /** The numbers of the segment's blocks that may have tags of the range. */
  #blocksOf(name: string, { from, before }: TagRange): number[] {
    const { starts } = this.#segments.get(name) as Segment;
    const first = Math.max(0, countUpTo(from, starts, isAfter) - 1);
    return Array.from({ length: countBefore(before, starts) - first }, (_, at) => first + at);
  }

  async #text(name: string, at: number): Promise<string> {
    const text = this.#caches.texts.get(name + at) ?? (await (this.#segments.get(name) as Segment).block(at));
    this.#caches.texts.set(name + at, text);
    return text;
  }
}

function countBefore(bound: Tag, sorted: readonly Tag[]): number {
  return countUpTo(bound, sorted, (tag, other) => !isAfter(other, tag));
}

/** Merges sorted lists. */
export function distinctInOrder(lists: readonly Tag[][]): Tag[] {
  const filled = lists.filter(({ length }) => length > 0);
  return filled.length === 1 ? (filled[0] as Tag[]) : sortKeys([...new Set(filled.flat())]);
}
