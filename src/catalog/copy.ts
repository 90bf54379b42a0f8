import { randomUUID } from 'node:crypto';
import { PartlineError, throwIfAborted } from '../model/errors.ts';
import { type Item, withFacts } from '../model/item.ts';
import type { CopyOptions, CopyReport } from '../model/schemas/index.ts';
import { LOST, untilWon } from '../stores/contention.ts';
import { COPYING } from '../stores/handle.ts';
import type { RecordKind, Store, StoredRecord } from '../stores/store.ts';
import { Archive } from './archive/archive.ts';
import { ItemWriter } from './item-writer.ts';
import { JOURNAL, Journal } from './journal/journal.ts';
import { Records } from './records.ts';
import type { Services } from './services.ts';

/** In this order, whatever a record refers to is read after it. */
const KINDS = ['feed', 'run', 'source', 'header', 'page'] as const satisfies RecordKind[];
const RECORDS_AT_ONCE = 100;
const MOST_PASSES = 3;

/**
 * Copies items, records and sequences as they are. Every step may be repeated, and the target refuses other use until
 * the last is done, so a copy that was killed is simply run again.
 */
export async function copyCatalog(services: Services, to: Store, options: CopyOptions): Promise<CopyReport> {
  const { store: from, journal } = services;
  await claim(from, to);
  for (let pass = 1; pass <= MOST_PASSES; pass++) {
    const { version, state, amendments } = await journal.read();
    // The records come first, so that no share is copied as done before its items are.
    const products = await to.inBulk(async (bulk) => {
      for (const kind of KINDS) await copyRecords(from, bulk, kind, options.signal);
      return copyItems(services, bulk, options);
    });
    // A feed that began or finished meanwhile is in some of the copied items and not in others.
    if ((await journal.read()).version !== version) continue;
    const own = { version, state: { ...state, copy: randomUUID() }, amendments };
    await new Records(to, JOURNAL.kind).update(JOURNAL.name, () => own);
    const sequences = await copySequences(from, to);
    await to.recover();
    const feeds = (await (await new Journal(to).read()).feeds()).length;
    await new Records(to, COPYING.kind).update(COPYING.name, () => false);
    return { to: to.location, products, feeds, sequences };
  }
  throw new PartlineError('CONTENTION', 'Imports kept changing the catalog; pause them and run the copy again.');
}

async function claim(from: Store, to: Store): Promise<void> {
  await to.create();
  // Two catalogs may be at the same place at different times, but they do not share a first feed.
  const [first] = await from.listRecords('feed', { limit: 1 });
  const origin = `${from.location} ${first ? JSON.parse(first.text).startedAt : ''}`;
  const isEmpty = async (): Promise<boolean> =>
    (await to.listSequences()).length === 0 && (await new Journal(to).read()).state.lastFeed === 0;
  await new Records<string | false>(to, COPYING.kind).update(COPYING.name, async (held) => {
    if (held === origin || (!held && (await isEmpty()))) return origin;
    throw new PartlineError('STORE_NOT_EMPTY', `${to.location} already holds a catalog; copy to an empty store.`);
  });
  await to.upgrade();
}

async function copyRecords(from: Store, to: Store, kind: RecordKind, signal: AbortSignal | undefined): Promise<void> {
  const records = new Records(to, kind);
  for (let start: string | undefined = ''; start !== undefined; ) {
    throwIfAborted(signal);
    const page: StoredRecord[] = await from.listRecords(kind, { from: start, limit: RECORDS_AT_ONCE + 1 });
    for (const { name, text } of page.slice(0, RECORDS_AT_ONCE)) await records.updateText(name, () => text);
    start = page[RECORDS_AT_ONCE]?.name;
  }
}

async function copyItems(
  { store: from, archive, connections }: Services,
  to: Store,
  { signal, onProgress }: CopyOptions,
): Promise<number> {
  const writer = new ItemWriter(to);
  let products = 0;
  for await (const page of from.scan()) {
    throwIfAborted(signal);
    // Archived products go to the target's own archive: two catalogs must not write to one.
    const archived = [...(await archive.complete(page)).values()];
    await new Archive(to, connections).put(archived, 'here');
    const copies = new Map(page.map((item) => [item.key, shelvedHere(item)]));
    const newer = (held: Item, copy = copies.get(held.key) as Item): Item =>
      copy.revision > held.revision ? copy : held;
    await writer.write([...copies.keys()], null, (stored) => stored.map((held) => newer(held)));
    products += page.filter(({ view }) => view.isProduct).length;
    onProgress?.({ products });
  }
  return products;
}

function shelvedHere(item: Item): Item {
  const { archived } = item.facts;
  return archived ? withFacts(item, { ...item.facts, archived: { ...archived, shelf: 'here' } }) : item;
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
