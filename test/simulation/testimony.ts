import assert from 'node:assert/strict';
import type { SourceKind } from '../../src/model/schemas/index.ts';
import type { Correction } from '../support/replay-decisions.ts';

/** A correction, or without a value its release. */
export type Edit = Omit<Correction, 'value'> & { value: string | null };

/** What is left out stays as it is. Only a removal takes a kind away. */
export interface Standing {
  rank?: number;
  kind?: SourceKind | null;
}

/** A call that changes a source. */
export interface Setting extends Standing {
  source: string;
  /** The calls that were done before this one began. */
  follows: Setting[];
  isDone: boolean;
}

/** What the processes of one run did, saw and were told. The verdict holds the catalog to it. */
export class Testimony {
  readonly drawnIds: number[] = [];
  /** By feed number: imports and finishers that were told that it is finished. */
  readonly finished = new Set<number>();
  /** By feed number: imports of a shard that were told that it is held. */
  readonly heldShards = new Set<number>();
  /** By feed number, one for each call of `undo`. `unknown` is for a call that was interrupted. */
  readonly undos: { feed: number; told: 'undone' | 'refused' | 'unknown' }[] = [];
  /** One for each call that sets a rank or a kind. */
  readonly settings: Setting[] = [];
  /** One for each call of `removeSource`, with the source's feeds that were there before it. It resets rank and kind. */
  readonly removals: (Setting & { feeds: number[] })[] = [];
  /** One for each call of `correct`, whose place here is its reason. No two of one SKU overlap. */
  readonly edits: (Edit & { told: 'done' | 'refused' | 'unknown' })[] = [];
  /** The keep time has been cut to nothing, or let run out. */
  mayHaveExpired = false;
  /** Some imports were not forced. */
  mayBeHeld = false;
  readonly #keysById = new Map<number, string>();
  readonly #idsByKey = new Map<string, number>();

  /** All calls that may have set the source's rank or kind. */
  settingsOf(source: string): Setting[] {
    return [...this.settings, ...this.removals].filter((call) => call.source === source);
  }

  /** A call that begins now. */
  newSetting(source: string, standing: Standing): Setting {
    return { source, ...standing, follows: this.settingsOf(source).filter(({ isDone }) => isDone), isDone: false };
  }

  /** A SKU keeps its id even while an undo has removed it. */
  sawId(key: string, id: number): void {
    assert.equal(this.#keysById.get(id) ?? key, key, `Two SKUs have had the id ${id}.`);
    assert.equal(this.#idsByKey.get(key) ?? id, id, `The id of ${key} has changed.`);
    this.#keysById.set(id, key);
    this.#idsByKey.set(key, id);
  }
}
