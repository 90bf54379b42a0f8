import { bucketOf } from './keys.ts';

/** Where the key begins in an entry. An entry is a value (4 bytes), the length of its key (4 bytes), and the key. */
const KEY_AT = 8;

/**
 * A hash map from strings to unsigned 32-bit numbers, kept in buffers outside the JavaScript heap. A `Map` with
 * millions of entries would take three times the memory.
 */
export class PackedMap {
  #entries = Buffer.alloc(4096);
  /** Where the next entry goes. It starts at 1, because a slot with the offset 0 is a free one. */
  #end = 1;
  #slots = new Uint32Array(256);
  #size = 0;

  get(key: string): number | undefined {
    const offset = this.#slots[this.#slotOf(key)];
    return offset ? this.#entries.readUInt32LE(offset) : undefined;
  }

  /** Does nothing if the key is there already. */
  add(key: string, value: number): void {
    const slot = this.#slotOf(key);
    if (this.#slots[slot]) return;
    const length = Buffer.byteLength(key);
    const end = this.#end + KEY_AT + length;
    if (end > this.#entries.length) this.#entries = Buffer.concat([this.#entries], 2 * end);
    this.#entries.writeUInt32LE(value, this.#end);
    this.#entries.writeUInt32LE(length, this.#end + 4);
    this.#entries.write(key, this.#end + KEY_AT);
    this.#slots[slot] = this.#end;
    this.#end = end;
    if (++this.#size * 2 > this.#slots.length) this.#grow();
  }

  /** The slot that holds the key, or the free one where it belongs. */
  #slotOf(key: string): number {
    const slots = this.#slots;
    for (let slot = bucketOf(key, slots.length); ; slot = (slot + 1) % slots.length) {
      const offset = slots[slot];
      if (!offset || this.#keyAt(offset) === key) return slot;
    }
  }

  #keyAt(offset: number): string {
    return this.#entries.toString('utf8', offset + KEY_AT, offset + KEY_AT + this.#entries.readUInt32LE(offset + 4));
  }

  #grow(): void {
    const offsets = this.#slots;
    this.#slots = new Uint32Array(offsets.length * 2);
    for (const offset of offsets) if (offset) this.#slots[this.#slotOf(this.#keyAt(offset))] = offset;
  }
}
