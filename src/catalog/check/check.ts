import { throwIfAborted } from '../../model/errors.ts';
import type { Key } from '../../model/keys.ts';
import type { CheckOptions, CheckReport } from '../../model/schemas/index.ts';
import type { Finding, Store } from '../../stores/store.ts';
import { PRODUCT_IDS } from '../item-writer.ts';
import type { FeedRecord } from '../journal/feed-record.ts';
import type { Services } from '../services.ts';

const REPORTED = 100;

/** Verifies the store's derived rows, the products' ids and the archive's copies. It is safe beside running imports. */
export async function check(
  { store, journal, archive }: Services,
  { repair = false, signal }: CheckOptions,
): Promise<CheckReport> {
  const report: CheckReport = { ok: true, checked: 0, damaged: 0, repaired: 0, damage: [], unfinishedFeeds: [] };
  const note = ({ key, message, repaired }: Finding): void => {
    if (++report.damaged <= REPORTED) report.damage.push({ sku: key, message, repaired });
    if (repaired) report.repaired++;
    else report.ok = false;
  };
  if (repair) await store.recover();
  for await (const findings of store.audit(repair)) {
    throwIfAborted(signal);
    findings.forEach(note);
  }
  try {
    report.checked = await checkIds(store, repair, note, signal);
    for await (const stubs of store.scan({ archived: true })) {
      throwIfAborted(signal);
      for (const { key } of (await archive.find(stubs)).missing)
        note({ key, message: 'the archive has lost its copy', repaired: false });
    }
  } catch (error) {
    // The audit has named the items that cannot be read.
    if (report.ok || (error as { code?: string }).code !== 'STORE_DAMAGED') throw error;
  }
  const view = await journal.read();
  const isWaiting = (record: FeedRecord): boolean => ['unfinished', 'held', 'undoing'].includes(view.stateOf(record));
  report.unfinishedFeeds = (await view.feeds()).filter(isWaiting).map(({ feed }) => feed);
  return report;
}

async function checkIds(
  store: Store,
  repair: boolean,
  note: (finding: Finding) => void,
  signal: AbortSignal | undefined,
): Promise<number> {
  // One bit an id, 32 to an entry, keeps a hundred million in memory.
  const used = new Map<number, number>();
  let highest = { id: 0, key: '' as Key };
  let checked = 0;
  for await (const page of store.scan()) {
    throwIfAborted(signal);
    for (const { key, id, view } of page) {
      if (!view.isProduct) continue;
      checked++;
      if (id === null) {
        note({ key, message: 'the product has no id', repaired: false });
        continue;
      }
      const [word, bit] = [Math.floor(id / 32), 1 << (id % 32)];
      if ((used.get(word) ?? 0) & bit) note({ key, message: `another product has its id, ${id}`, repaired: false });
      used.set(word, (used.get(word) ?? 0) | bit);
      if (id > highest.id) highest = { id, key };
    }
  }
  const next = await store.getSequence(PRODUCT_IDS);
  if (highest.id >= (next ?? 1)) {
    const repaired = repair && (await store.advanceSequence(PRODUCT_IDS, next, highest.id + 1));
    note({ key: highest.key, message: `the sequence would give out its id, ${highest.id}, again`, repaired });
  }
  return checked;
}
