import { isDeepStrictEqual } from 'node:util';
import { PartlineError, throwIfAborted } from '../model/errors.ts';
import { type Item, withFacts } from '../model/item.ts';
import { encodeFacts } from '../model/item-codec.ts';
import { LOST, untilWon } from '../stores/contention.ts';
import { COPYING } from '../stores/handle.ts';
import type { RecordKind, Store, StoredRecord } from '../stores/store.ts';
import { Archive } from './archive/archive.ts';
import { Records } from './records.ts';
import type { Services } from './services.ts';
import type { CopyOptions, CopyReport } from './types.ts';

const KINDS = ['feed', 'run', 'source'] as const satisfies RecordKind[];
const MOST_PASSES = 3;

/**
 * Copies items, records and sequences as they are. Every step may be repeated, and the target refuses other use until
 * the last is done, so a copy that was killed is simply run again.
 */
export async function copyCatalog(services: Services, to: Store, options: CopyOptions): Promise<CopyReport> {
  const from = services.store;
  await claim(from, to);
  for (let pass = 1; pass <= MOST_PASSES; pass++) {
    const records = await readRecords(from);
    const products = await to.inBulk((bulk) => copyItems(services, bulk, options));
    // A feed that began or finished meanwhile is in some of the copied items and not in others.
    if (!isDeepStrictEqual(records, await readRecords(from))) continue;
    for (const [at, kind] of KINDS.entries()) {
      for (const { name, text } of records[at] ?? []) await new Records(to, kind).update(name, () => JSON.parse(text));
    }
    const sequences = await copySequences(from, to);
    await to.recover();
    await new Records(to, COPYING.kind).update(COPYING.name, () => false);
    return { to: to.location, products, feeds: records[0]?.length ?? 0, sequences };
  }
  throw new PartlineError('CONTENTION', 'Imports kept changing the catalog; pause them and run the copy again.');
}

async function claim(from: Store, to: Store): Promise<void> {
  await to.create();
  // Two catalogs may be at the same place at different times, but they do not share a first feed.
  const [first] = await from.listRecords('feed');
  const origin = `${from.location} ${first ? JSON.parse(first.text).startedAt : ''}`;
  await new Records<string | false>(to, COPYING.kind).update(COPYING.name, async (held) => {
    if (held === origin || (!held && (await to.listSequences()).length === 0)) return origin;
    throw new PartlineError('STORE_NOT_EMPTY', `${to.location} already holds a catalog; copy to an empty store.`);
  });
}

function readRecords(store: Store): Promise<StoredRecord[][]> {
  return Promise.all(KINDS.map((kind) => store.listRecords(kind)));
}

async function copyItems(
  { store: from, archive, connections }: Services,
  to: Store,
  { signal, onProgress }: CopyOptions,
): Promise<number> {
  let products = 0;
  for await (const page of from.scan()) {
    throwIfAborted(signal);
    // Archived products go to the target's own archive: two catalogs must not write to one.
    const archived = [...(await archive.complete(page)).values()];
    await new Archive(to, connections).put(archived, 'here');
    await putNewer(to, page.map(shelvedHere));
    products += page.filter(({ view }) => view.isProduct).length;
    onProgress?.({ products });
  }
  return products;
}

function shelvedHere(item: Item): Item {
  const { archived } = item.facts;
  return archived ? withFacts(item, { ...item.facts, archived: { ...archived, shelf: 'here' } }) : item;
}

function putNewer(store: Store, items: readonly Item[]): Promise<void> {
  return untilWon(store, 'the copy', async () => {
    const held = new Map((await store.get(items.map(({ key }) => key))).map((item) => [item.key, item]));
    const writes = items
      .filter(({ key, revision }) => revision > (held.get(key)?.revision ?? 0))
      .map((item) => ({ item, text: encodeFacts(item.facts), previous: held.get(item.key) ?? null }));
    return writes.length > 0 && (await store.put(writes)).length > 0 ? LOST : undefined;
  });
}

/** After the items, so that no copied id lies ahead of its sequence. */
async function copySequences(from: Store, to: Store): Promise<number> {
  const sequences = await from.listSequences();
  for (const { name, next } of sequences) {
    await untilWon(to, 'the copy', async () => {
      const held = await to.getSequence(name);
      return (held ?? -1) >= next || (await to.advanceSequence(name, held, next)) ? undefined : LOST;
    });
  }
  return sequences.length;
}
