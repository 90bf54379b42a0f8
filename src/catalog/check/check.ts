import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import type { Item } from '../../model/items/item.ts';
import type { Key } from '../../model/keys.ts';
import type { CheckOptions, CheckReport } from '../../model/schemas/index.ts';
import type { Finding, Store } from '../../stores/store.ts';
import { PRODUCT_IDS } from '../item-writer.ts';
import { stateOf } from '../journal/feed-state.ts';
import { type Run, RunWriter } from '../runs/run.ts';
import { Scratch } from '../runs/scratch.ts';
import { Sorter } from '../runs/sorter.ts';
import { rebuildSearchIndex } from '../search-index/upkeep.ts';
import type { Services } from '../services.ts';
import { compareWithFeeds } from './against-feeds.ts';
import { SearchIndexCheck } from './search-index-check.ts';

const REPORTED = 100;

/**
 * Verifies the store's indexes against its items, the items against the feeds, the products' ids and the archive's
 * copies. It is safe beside running imports.
 */
export async function check(services: Services, { repair = false, signal }: CheckOptions): Promise<CheckReport> {
  const { store, journal, archive } = services;
  const report: CheckReport = {
    ok: true,
    checked: 0,
    pending: 0,
    damaged: 0,
    repaired: 0,
    damage: [],
    unfinishedFeeds: [],
  };
  const onFinding = ({ key, message, repaired }: Finding): void => {
    if (++report.damaged <= REPORTED) report.damage.push({ sku: key, message, repaired });
    if (repaired) report.repaired++;
    else report.ok = false;
  };
  if (repair) await store.recover();
  for await (const findings of store.audit(repair)) {
    throwIfAborted(signal);
    findings.forEach(onFinding);
  }
  try {
    await Scratch.using(async (scratch) => {
      const ids = new IdCheck(onFinding);
      const searchIndex = new SearchIndexCheck(store);
      await searchIndex.readIndex(signal);
      let needsNewIndex = searchIndex.isBroken;
      if (needsNewIndex) onFinding({ key: '', message: 'a part of the search index cannot be read', repaired: repair });
      const storedKeys = await scanItems(store, scratch, async (page) => {
        throwIfAborted(signal);
        for (const item of page) ids.add(item);
        for (const key of await searchIndex.lacking(page)) {
          needsNewIndex = true;
          onFinding({ key, message: 'the search index lacks it', repaired: repair });
        }
        for (const { key } of (await archive.find(page)).missing)
          onFinding({ key, message: 'the archive has lost its copy', repaired: false });
      });
      if (repair && needsNewIndex) await rebuildSearchIndex(store, await journal.read(), signal);
      report.checked = ids.products;
      // The sequence is mended first, since a product that is put back takes an id from it.
      await ids.checkSequence(store, repair);
      report.pending = await compareWithFeeds({ services, storedKeys, scratch, repair, signal, onFinding });
    });
  } catch (error) {
    // An item that cannot be read ends the scan, but the audit has named it by then.
    if (report.ok || !(error instanceof PartlineError && error.code === 'STORE_DAMAGED')) throw error;
  }
  const view = await journal.read();
  const waiting = (await view.feeds()).filter((one) => ['unfinished', 'held', 'undoing'].includes(stateOf(view, one)));
  return { ...report, unfinishedFeeds: waiting.map(({ feed }) => feed) };
}

/** Returns the keys as a run. They are sorted again, because stores order a few characters otherwise than runs do. */
function scanItems(store: Store, scratch: Scratch, onPage: (items: Item[]) => Promise<void>): Promise<Run> {
  return Sorter.using(async (sorter) => {
    for await (const page of store.scan()) {
      await onPage(page);
      await sorter.add(page.map(({ key }) => key));
    }
    const keys = new RunWriter(scratch);
    for await (const sorted of sorter.sorted()) {
      for (const key of sorted) keys.add(key, '');
      await keys.flush();
    }
    return keys.end();
  });
}

class IdCheck {
  products = 0;
  readonly #onFinding: (finding: Finding) => void;
  /** One bit for each id, 32 to an entry, so that a hundred million fit in memory. */
  readonly #used = new Map<number, number>();
  #highest = { id: 0, key: '' as Key };

  constructor(onFinding: (finding: Finding) => void) {
    this.#onFinding = onFinding;
  }

  add({ key, id, view }: Item): void {
    if (!view.isProduct) return;
    this.products++;
    if (id === null) {
      this.#onFinding({ key, message: 'the product has no id', repaired: false });
      return;
    }
    const [word, bit] = [Math.floor(id / 32), 1 << (id % 32)];
    const used = this.#used.get(word) ?? 0;
    if (used & bit) this.#onFinding({ key, message: `another product has its id, ${id}`, repaired: false });
    this.#used.set(word, used | bit);
    if (id > this.#highest.id) this.#highest = { id, key };
  }

  async checkSequence(store: Store, repair: boolean): Promise<void> {
    const { id, key } = this.#highest;
    const next = await store.getSequence(PRODUCT_IDS);
    if (id < (next ?? 1)) return;
    const repaired = repair && (await store.advanceSequence(PRODUCT_IDS, next, id + 1));
    this.#onFinding({ key, message: `the sequence would give out its id, ${id}, again`, repaired });
  }
}
