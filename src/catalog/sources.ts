import { createHash } from 'node:crypto';
import { type Coverage, NO_WATERMARKS, raise, type Watermarks } from '../model/delisting.ts';
import type { Key } from '../model/keys.ts';
import type { Stamp } from '../model/stamps.ts';
import type { RecordStore } from '../stores/store.ts';
import { Records } from './records.ts';

export interface SourceRecord {
  source: Key;
  marks: Watermarks;
}

/** The watermarks of each source that has finished a full feed. */
export class Sources {
  readonly #records: Records<SourceRecord>;

  constructor(store: RecordStore) {
    this.#records = new Records(store, 'source');
  }

  async watermarks(source: Key): Promise<Watermarks> {
    return (await this.#records.get(recordName(source)))?.marks ?? NO_WATERMARKS;
  }

  async raise(source: Key, feed: Stamp, covers: Coverage): Promise<Watermarks> {
    const revise = (held: SourceRecord | null): SourceRecord => ({
      source,
      marks: raise(held?.marks ?? NO_WATERMARKS, feed, covers),
    });
    return (await this.#records.update(recordName(source), revise)).marks;
  }

  all(): Promise<SourceRecord[]> {
    return this.#records.all();
  }
}

function recordName(source: Key): string {
  return createHash('sha256').update(source).digest('hex');
}
