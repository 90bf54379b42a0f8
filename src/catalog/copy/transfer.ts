/** Brings a target's records, items and sequences up to a source's. Each step may be repeated. */
import { throwIfAborted } from '../../model/errors.ts';
import { type Item, withFacts } from '../../model/items/item.ts';
import type { CopyOptions } from '../../model/schemas/index.ts';
import { LOST, untilWon } from '../../stores/contention.ts';
import type { BinaryKind, RecordKind, Store, StoredRecord } from '../../stores/store.ts';
import { Archive } from '../archive/archive.ts';
import { ItemWriter } from '../item-writer.ts';
import { Records } from '../records.ts';
import { putOnce } from '../runs/pages.ts';
import type { Indexer } from '../search-index/indexer.ts';
import type { Services } from '../services.ts';

/** Copied in this order, and before the pages, so that whatever a record refers to is read after that record. */
const KINDS = ['feed', 'run', 'source', 'header'] as const satisfies RecordKind[];
const RECORDS_AT_ONCE = 100;

export async function copyRecords(from: Store, to: Store, signal: AbortSignal | undefined): Promise<void> {
  for (const kind of KINDS) await copyChanging(from, to, kind, signal);

  // If a page expires meanwhile, there will be another pass.
  await copyUnchanging(from, to, 'page', signal);
}

/** Records of these kinds never change, so only the missing ones are copied. */
export async function copyUnchanging(
  from: Store,
  to: Store,
  kind: BinaryKind,
  signal: AbortSignal | undefined,
): Promise<void> {
  const unwanted = new Set(await to.listRecordNames(kind));
  for (const name of await from.listRecordNames(kind)) {
    throwIfAborted(signal);
    const record = unwanted.delete(name) ? null : await from.getRecord(kind, name);
    if (record) await putOnce(to, kind, [record]);
  }
  await to.deleteRecords(kind, [...unwanted]);
}

async function copyChanging(from: Store, to: Store, kind: RecordKind, signal: AbortSignal | undefined): Promise<void> {
  const records = new Records(to, kind);
  for (let start: string | undefined = ''; start !== undefined; ) {
    throwIfAborted(signal);
    const range = { from: start, limit: RECORDS_AT_ONCE + 1 };
    const page: StoredRecord[] = await from.listRecords(kind, range);
    const held = new Map((await to.listRecords(kind, range)).map(({ name, text }) => [name, text]));
    for (const { name, text } of page.slice(0, RECORDS_AT_ONCE))
      if (held.get(name) !== text) await records.updateText(name, () => text);
    start = page[RECORDS_AT_ONCE]?.name;
  }
}

export async function copyItems(
  { archive, connections }: Services,
  pages: AsyncIterable<Item[]>,
  to: Store,
  indexer: Indexer,
  { signal, onProgress }: CopyOptions,
): Promise<void> {
  const writer = new ItemWriter(to, { indexer });
  let products = 0;
  for await (const page of pages) {
    throwIfAborted(signal);
    // Archived products go to the target's own archive: two catalogs must not write to one.
    const archived = [...(await archive.complete(page)).values()];
    await new Archive(to, connections).put(archived, 'here');
    const copies = new Map(page.map((item) => [item.key, shelvedHere(item)]));
    const newer = (held: Item): Item => {
      const copy = copies.get(held.key) as Item;
      return copy.revision > held.revision ? copy : held;
    };
    await writer.write([...copies.keys()], null, (stored) => stored.map(newer));
    products += page.filter(({ view }) => view.isProduct).length;
    onProgress?.({ products });
  }
}

function shelvedHere(item: Item): Item {
  const { archived } = item.facts;
  return archived ? withFacts(item, { ...item.facts, archived: { ...archived, shelf: 'here' } }) : item;
}

/** After the items, so that no copied id lies ahead of its sequence. */
export async function copySequences(from: Store, to: Store): Promise<void> {
  for (const { name, next } of await from.listSequences()) {
    await untilWon(to, 'the copy', async () => {
      const held = await to.getSequence(name);
      return (held ?? -1) >= next || (await to.advanceSequence(name, held, next)) ? undefined : LOST;
    });
  }
}
