import assert from 'node:assert/strict';
import type { FeedSummary } from '../../src/index.ts';
import type { DatedFeed } from '../support/dated-feed.ts';
import { readRecords } from '../support/replay-record.ts';
import { isImportOf } from './feeds/feed-file.ts';
import type { Testimony } from './testimony.ts';

/**
 * The feeds that ended finished, as they were read, in the order of their numbers. Races decide which those are, so the
 * history has to say. It is believed only as far as it fits what the processes did and were told.
 */
export function feedsThatStand(
  history: FeedSummary[],
  feeds: readonly DatedFeed[],
  testimony: Testimony,
): Map<DatedFeed, FeedSummary> {
  const readingsOf = (feed: DatedFeed) => history.filter((line) => isImportOf(line, { ...feed, full: line.full }));
  for (const feed of feeds) expectHistoryOfFile(feed, readingsOf(feed), testimony);

  const standing = new Map<DatedFeed, FeedSummary>();
  for (const line of history) {
    const feed = feeds.find((one) => readingsOf(one).includes(line));
    assert(feed, `Nobody imported feed ${line.feed}.`);
    if (line.state === 'finished') standing.set({ ...feed, full: line.full }, line);
  }
  return standing;
}

function expectHistoryOfFile(feed: DatedFeed, readings: FeedSummary[], testimony: Testimony): void {
  assert(readings.length > 0, `The history lacks a feed of ${feed.source} from ${feed.asOf}.`);
  for (const [at, line] of readings.entries()) {
    const later = readings.slice(at + 1);
    const answers = testimony.undos.filter((undo) => undo.feed === line.feed).map(({ told }) => told);
    const isReread = later.some(({ full }) => full !== line.full);
    const removals = testimony.removals.filter(({ source }) => source === line.source);
    if (line.state === 'undone') {
      assert(
        isReread || removals.length > 0 || answers.some((told) => told !== 'refused'),
        `Nobody undid feed ${line.feed}.`,
      );
      continue;
    }
    assert.equal(line.state, 'finished', `Feed ${line.feed} is left ${line.state}.`);
    assert(!answers.includes('undone'), `Feed ${line.feed} stands, though its undoer was told otherwise.`);
    const isRemoved = removals.some(({ isDone, feeds }) => isDone && feeds.includes(line.feed));
    assert(!isRemoved, `Feed ${line.feed} stands, though its source was removed.`);
    assert(!later.some(({ full }) => full === line.full), `Feed ${line.feed} is in the history twice.`);
    assert(!isReread || testimony.mayHaveExpired, `Feed ${line.feed} stands beside a later reading of its file.`);
    expectTrueCounts(feed, line);
  }
}

function expectTrueCounts(feed: DatedFeed, line: FeedSummary): void {
  const { records } = feed;
  const { rows, created, updated, unchanged, outranked, rejected } = line;
  const counts = [created, updated, unchanged, outranked, rejected];
  const areTrue =
    rows === records.length &&
    rejected === readRecords(feed).filter((row) => row.rejected).length &&
    counts.every((count) => count >= 0) &&
    counts.reduce((sum, count) => sum + count) === rows;
  assert(areTrue, `The counts do not fit the feed's ${records.length} rows: ${JSON.stringify(line)}`);
}
