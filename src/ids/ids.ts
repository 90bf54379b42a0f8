import type { SequenceOptions } from '../model/schemas/index.ts';
import type { SequenceStore } from '../stores/store.ts';
import { BlockAllocator } from './block-allocator.ts';

/** Ids that no other caller, in any process, is ever given. They have gaps, and no order across processes. */
export interface Sequence {
  next(): Promise<number>;
  /** Takes many ids with at most one reservation. */
  take(count: number): Promise<number[]>;
}

/** The named sequences of one store. */
export class Ids {
  readonly #store: SequenceStore;
  readonly #shared = new Map<string, Sequence>();

  /** @param ready gives the store once its tables exist, and fails once it is closed */
  constructor(ready: () => Promise<SequenceStore>) {
    this.#store = {
      getSequence: async (name) => (await ready()).getSequence(name),
      advanceSequence: async (name, from, to) => (await ready()).advanceSequence(name, from, to),
      listSequences: async () => (await ready()).listSequences(),
      backOff: async (attempt) => (await ready()).backOff(attempt),
    };
  }

  /** An allocator that draws blocks of its own. Keep it for as long as you need ids. */
  sequence(name: string, options?: SequenceOptions): Sequence {
    return new BlockAllocator(this.#store, name, options);
  }

  /** The next id from an allocator with the default options, which all callers of this method share. */
  async next(name: string): Promise<number> {
    const sequence = this.#shared.get(name) ?? this.sequence(name);
    this.#shared.set(name, sequence);
    return sequence.next();
  }
}
