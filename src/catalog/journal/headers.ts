/**
 * A full feed withdraws every attribute that it has a blank column for. Under a header of a thousand columns that would
 * be most of each item, so an item only names such a header, and the store keeps the header's columns once.
 */
import { PartlineError } from '../../model/errors.ts';
import { ATTRIBUTES, HEADER, type Slot } from '../../model/items/facts.ts';
import { keyOf } from '../../model/keys.ts';
import type { HeaderHas } from '../../model/merging/statements.ts';
import type { Columns } from '../../model/rows/row.ts';
import type { RecordStore } from '../../stores/store.ts';
import { Records } from '../records.ts';
import { hashOf } from './record-names.ts';

const WIDE_FROM = 17;
/** So many names of the greatest length fit one record. */
const COLUMNS_A_RECORD = 200;

export class Headers {
  readonly #records: Records<Slot[]>;
  readonly #known = new Map<Slot, ReadonlySet<Slot>>();
  readonly #unsaved = new Map<Slot, Slot[]>();

  constructor(store: RecordStore) {
    this.#records = new Records(store, 'header');
  }

  /** The slots that withdraw the attribute columns. Only a table's header is stored, since JSON records each have their own. */
  slotsFor({ attributes }: Columns, isDeclared: boolean): Slot[] {
    if (attributes === 'all') return [ATTRIBUTES];
    const slots = attributes.map((name) => ATTRIBUTES + keyOf(name)).sort();
    if (!isDeclared || slots.length < WIDE_FROM) return slots;
    return Array.from({ length: Math.ceil(slots.length / COLUMNS_A_RECORD) }, () => {
      const columns = slots.splice(0, COLUMNS_A_RECORD);
      const header = HEADER + hashOf(JSON.stringify(columns)).slice(0, 20);
      this.#known.set(header, new Set(columns));
      this.#unsaved.set(header, columns);
      return header;
    });
  }

  /** Stores the new headers. Call it before a feed whose entries name them is registered. */
  async save(): Promise<void> {
    for (const [header, columns] of this.#unsaved) await this.#records.update(header.slice(1), () => columns);
    this.#unsaved.clear();
  }

  /** Runs a pure merge. Where that meets headers that are not loaded yet, it loads them and runs it again. */
  async merging<T>(merge: (headerHas: HeaderHas) => T): Promise<T> {
    for (;;) {
      const missing = new Set<Slot>();
      const result = merge((header, slot) => this.#known.get(header)?.has(slot) ?? !missing.add(header));
      if (missing.size === 0) return result;
      for (const header of missing) {
        const columns = await this.#records.get(header.slice(1));
        if (!columns)
          throw new PartlineError('STORE_DAMAGED', "A feed's header is missing; restore the store from a backup.");
        this.#known.set(header, new Set(columns));
      }
    }
  }
}
