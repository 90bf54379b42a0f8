import { PartlineError } from '../model/errors.ts';
import type { Store } from './store.ts';

/** This record marks a store that `copy` is still filling. Its text becomes `false` when the copy is finished. */
export const COPYING = { kind: 'catalog', name: 'copying' } as const;

/** Guards the use of a store: reading never creates it, writing does, and nothing may use it once it is closed. */
export class StoreHandle {
  readonly #store: Store;
  #exists = false;
  #isClosed = false;

  private constructor(store: Store) {
    this.#store = store;
  }

  /** Fails at once where the store cannot be reached, or holds something other than a catalog. */
  static async open(store: Store): Promise<StoreHandle> {
    const handle = new StoreHandle(store);
    try {
      await handle.exists();
    } catch (error) {
      await store.close();
      throw error;
    }
    return handle;
  }

  async exists(): Promise<boolean> {
    const store = this.#store;
    if (this.#isClosed) throw new PartlineError('STORE_UNAVAILABLE', 'The store has been closed; open it again.');
    if (this.#exists || !(await store.exists())) return this.#exists;
    if (((await store.getRecord(COPYING.kind, COPYING.name))?.text ?? 'false') !== 'false') {
      throw new PartlineError('STORE_DAMAGED', `The copy to ${store.location} is not finished; run it again.`);
    }
    this.#exists = true;
    return true;
  }

  async forReading(): Promise<Store> {
    if (await this.exists()) return this.#store;
    const message = `There is no catalog at ${this.#store.location} yet; import a feed to create it.`;
    throw new PartlineError('STORE_MISSING', message);
  }

  async forWriting(): Promise<Store> {
    if (!(await this.exists())) await this.#store.create();
    this.#exists = true;
    return this.#store;
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    await this.#store.close();
  }
}
