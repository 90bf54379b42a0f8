import type { Catalog } from '../../src/index.ts';
import { importFile } from './feeds/feed-file.ts';
import type { Nights } from './feeds/nights.ts';
import { catalogOn } from './jobs.ts';
import { expectSound } from './verdict.ts';
import { World } from './world.ts';

/** Imports the feeds one after the other, as they are listed, and gives the verdict. */
export async function expectSoundInOrder(catalog: Catalog, nights: Nights): Promise<void> {
  for (const feed of nights.feeds) await importFile(catalog, feed);
  await expectSound(catalog, nights);
}

export function simulateInOrder(nights: Nights): Promise<void> {
  return World.using(':memory:', 1, async ({ store }) => expectSoundInOrder(await catalogOn(store), nights));
}
