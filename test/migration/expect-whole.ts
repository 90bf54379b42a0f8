import { expect } from 'vitest';
import type { Catalog } from '../../src/index.ts';
import { answersOf } from './answers.ts';
import { OLD_ANSWERS } from './old-store.ts';
import { FEED_NUMBERS } from './past.ts';

/** The catalog is sound, and gives every answer that format 1 gave. A feed's summary has gained fields since. */
export async function expectWhole(catalog: Catalog): Promise<void> {
  const { feeds, ...answers } = await answersOf(catalog);
  const { feeds: oldFeeds, ...oldAnswers } = OLD_ANSWERS;
  expect(answers).toEqual(oldAnswers);
  expect(feeds).toMatchObject(oldFeeds);
  expect(await catalog.check()).toMatchObject({
    ok: true,
    damaged: 0,
    unfinishedFeeds: expect.arrayContaining([FEED_NUMBERS.unfinished, FEED_NUMBERS.brokenOff]),
  });
}
