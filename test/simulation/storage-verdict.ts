import assert from 'node:assert/strict';
import { Journal } from '../../src/catalog/journal/journal.ts';
import type { Store } from '../../src/stores/store.ts';

/** Once every feed has expired, only the entries of each series' newest feed and each source's base may take pages. */
export async function expectOnlyNeededPages(store: Store): Promise<void> {
  const view = await new Journal(store).read();
  const runs = (await view.sources()).map(({ base }) => base?.accounts);
  for (const { feed } of view.heads()) runs.push((await view.requireFeed(feed)).entries);
  const needed = runs.filter((run) => run !== undefined);

  const pages = await store.listRecordNames('page');
  const pagesOf = (id: string) => pages.filter((name) => name.startsWith(id));
  for (const run of needed) assert.equal(pagesOf(run.id).length, run.pages, 'A run that is needed has lost pages.');
  const surplus = pages.length - needed.reduce((sum, run) => sum + run.pages, 0);
  assert.equal(surplus, 0, `After the last expiry, ${surplus} pages remain that nothing needs.`);
}
