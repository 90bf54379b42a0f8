/**
 * A *block* is a stretch of sorted tags as one text. NUL parts its members, and an empty member announces the label of
 * the keys that follow, so that a label is written once. With a space for NUL: ` wpump!10 a1 b7  wseal!04 c2`.
 */
import { setImmediate } from 'node:timers/promises';
import { type Key, sortKeys } from '../../model/keys.ts';
import { compoundIn, type Document, eachLabelOf, VOCABULARY } from '../../model/search/documents.ts';
import { BEFORE_KEY, type Tag } from '../../model/search/tags.ts';
import { SIZES } from '../sizes.ts';

const DOCUMENTS_AT_ONCE = 500;

export interface Block {
  first: Tag;
  text: string;
}

/** Whether no more documents should be held in memory, and these are to become a segment. */
export function isEnoughForSegment(documents: readonly Document[]): boolean {
  if (documents.length >= SIZES.segmentDocuments) return true;
  return documents.reduce((sum, { length }) => sum + length, 0) >= SIZES.segmentLength;
}

export function tagsInBlock(text: string): Tag[] {
  const members = text.split('\0');
  const tags: Tag[] = [];
  for (let [at, start] = [0, '']; at < members.length; at++) {
    if (members[at] === '') start = members[++at] + BEFORE_KEY;
    else tags.push(start + members[at]);
  }
  return tags;
}

export class BlockWriter {
  readonly #full: Block[] = [];
  #members: string[] = [];
  #length = 0;
  #label: string | undefined;
  #key: Key | undefined;

  /** In the order of tags. One that repeats the last is left out. */
  add(label: string, key: Key): void {
    if (label === this.#label && key === this.#key) return;
    if (this.#length >= SIZES.blockLength) this.#endBlock();
    if (label !== this.#label || this.#members.length === 0) {
      this.#members.push('', label);
      this.#length += label.length;
    }
    this.#members.push(key);
    this.#length += key.length;
    this.#label = label;
    this.#key = key;
  }

  get hasFullBlock(): boolean {
    return this.#full.length > 0;
  }

  /** Hands over the blocks that are full, or at the end all. */
  take({ isEnd }: { isEnd: boolean }): Block[] {
    if (isEnd && this.#members.length > 0) this.#endBlock();
    return this.#full.splice(0);
  }

  #endBlock(): void {
    const [, label, key] = this.#members;
    this.#full.push({ first: label + BEFORE_KEY + key, text: this.#members.join('\0') });
    [this.#members, this.#length] = [[], 0];
  }
}

/**
 * Turns documents into blocks. Many tags share a label, so sorting the documents and the labels is quicker than sorting the
 * tags. It pauses often, so that other work goes first and this fills the time in which that waits for the store.
 */
export async function* invert(documents: Document[]): AsyncIterable<Block> {
  const keysByLabel = new Map<string, Key[]>();
  const note = (label: string, key: Key): void => {
    const keys = keysByLabel.get(label);
    if (keys) keys.push(key);
    else keysByLabel.set(label, [key]);
  };
  for (const [at, document] of sortKeys(documents).entries()) {
    eachLabelOf(document, note);
    if ((at + 1) % DOCUMENTS_AT_ONCE === 0) await setImmediate();
  }
  keysByLabel.set(VOCABULARY, sortKeys([...keysByLabel.keys()].map(compoundIn).filter((word) => word !== undefined)));
  const writer = new BlockWriter();
  for (const label of sortKeys([...keysByLabel.keys()])) {
    for (const key of keysByLabel.get(label) as Key[]) writer.add(label, key);
    if (writer.hasFullBlock) yield* writer.take({ isEnd: false });
  }
  yield* writer.take({ isEnd: true });
}
