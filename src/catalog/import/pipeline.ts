/**
 * Keeps several puts under way, so that the store works while the next rows are read and merged.
 *
 * A batch is sorted and cut into slices, each a narrow range of keys and so a few pages of every index. A slice waits
 * for earlier ones whose range it overlaps. The edits of one SKU therefore land in the feed's order, and the report
 * does not depend on timing.
 */
import { byKey } from '../../model/keys.ts';
import type { Pace } from '../../stores/store.ts';
import type { Edit, ItemWriter } from '../item-writer.ts';

interface Slice {
  first: Edit;
  last: Edit;
  /** It never rejects. */
  ended: Promise<void>;
}

export class Pipeline {
  readonly #writer: ItemWriter;
  readonly #pace: Pace;
  readonly #signal: AbortSignal | undefined;
  #underWay: Slice[] = [];
  #failure: { error: unknown } | null = null;

  constructor(writer: ItemWriter, pace: Pace, signal: AbortSignal | undefined) {
    this.#writer = writer;
    this.#pace = pace;
    this.#signal = signal;
  }

  /** Starts at once. Returns a function that waits until the edits are written, and throws if any write has failed. */
  send(edits: Iterable<Edit>): () => Promise<void> {
    const sorted = [...edits].sort(byKey);
    const slices: Promise<void>[] = [];
    for (let at = 0; at < sorted.length; at += this.#pace.writes) {
      slices.push(this.#enqueue(sorted.slice(at, at + this.#pace.writes)));
    }
    return async () => {
      await Promise.all(slices);
      if (this.#failure) throw this.#failure.error;
    };
  }

  async idle(): Promise<void> {
    await Promise.all(this.#underWay.map(({ ended }) => ended));
  }

  #enqueue(edits: Edit[]): Promise<void> {
    const [first, last] = [edits[0] as Edit, edits.at(-1) as Edit];
    const holdsTheLane = this.#underWay.at(-this.#pace.atOnce);
    const ahead = this.#underWay.filter(
      (other) => other === holdsTheLane || (byKey(other.first, last) <= 0 && byKey(first, other.last) <= 0),
    );
    const ended: Promise<void> = this.#writeAfter(ahead, edits).then(() => {
      this.#underWay = this.#underWay.filter((slice) => slice.ended !== ended);
    });
    this.#underWay.push({ first, last, ended });
    return ended;
  }

  async #writeAfter(ahead: readonly Slice[], edits: readonly Edit[]): Promise<void> {
    await Promise.all(ahead.map(({ ended }) => ended));
    try {
      if (!this.#failure) await this.#writer.write(edits, this.#signal);
    } catch (error) {
      this.#failure ??= { error };
    }
  }
}
