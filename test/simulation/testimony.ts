import assert from 'node:assert/strict';

/** What the processes of one run did, saw and were told. The verdict holds the catalog to it. */
export class Testimony {
  readonly drawnIds: number[] = [];
  /** By feed number: imports and finishers that were told that it is finished. */
  readonly finished = new Set<number>();
  /** By feed number, one for each call of `undo`. `unknown` is for a call that was interrupted. */
  readonly undos: { feed: number; told: 'undone' | 'refused' | 'unknown' }[] = [];
  /** The keep time has been cut to nothing, or let run out. */
  mayHaveExpired = false;
  readonly #keysById = new Map<number, string>();
  readonly #idsByKey = new Map<string, number>();

  /** A SKU keeps its id even while an undo has removed it. */
  sawId(key: string, id: number): void {
    assert.equal(this.#keysById.get(id) ?? key, key, `Two SKUs have had the id ${id}.`);
    assert.equal(this.#idsByKey.get(key) ?? id, id, `The id of ${key} has changed.`);
    this.#keysById.set(id, key);
    this.#idsByKey.set(key, id);
  }
}
