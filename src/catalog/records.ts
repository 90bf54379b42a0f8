import { LOST, untilWon } from '../stores/contention.ts';
import type { RecordKind, RecordStore } from '../stores/store.ts';

/** One kind of small JSON record, under optimistic locking. */
export class Records<T> {
  readonly #store: RecordStore;
  readonly #kind: RecordKind;

  constructor(store: RecordStore, kind: RecordKind) {
    this.#store = store;
    this.#kind = kind;
  }

  async get(name: string): Promise<T | null> {
    const record = await this.#store.getRecord(this.#kind, name);
    return record && JSON.parse(record.text);
  }

  async all(): Promise<T[]> {
    return (await this.#store.listRecords(this.#kind)).map(({ text }) => JSON.parse(text));
  }

  /** `revise` runs again after a lost race. A write may land and still be reported as lost, so it may get its own result. */
  async update(name: string, revise: (held: T | null) => T | Promise<T>): Promise<T> {
    return JSON.parse(
      await this.updateText(name, async (held) => JSON.stringify(await revise(held && JSON.parse(held)))),
    );
  }

  updateText(name: string, revise: (held: string | null) => string | Promise<string>): Promise<string> {
    return untilWon(this.#store, `the ${this.#kind} record`, async () => {
      const held = await this.#store.getRecord(this.#kind, name);
      const text = await revise(held?.text ?? null);
      const record = { name, revision: (held?.revision ?? 0) + 1, text };
      return text === held?.text || (await this.#store.putRecord(this.#kind, record)) ? text : LOST;
    });
  }
}
