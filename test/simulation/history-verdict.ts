import assert from 'node:assert/strict';
import type { FeedSummary } from '../../src/index.ts';
import type { DatedFeed } from '../support/dated-feed.ts';
import { readRecords } from '../support/replay-record.ts';
import { isImportOf, otherReadingsOf } from './feeds/feed-file.ts';
import type { Testimony } from './testimony.ts';

/** A line of the history, with the file that it came from. */
interface Reading {
  line: FeedSummary;
  file: DatedFeed;
  /** In which way the file was read: 0 for as it stands, or else one of its other readings. */
  way: number;
  /** The file as it was read and dated. */
  feed: DatedFeed;
}

/**
 * The feeds that ended finished, as they were read, in the order of their numbers. Races decide which those are, so the
 * history has to say. It is believed only as far as it fits what the processes did and were told.
 */
export function feedsThatStand(
  history: FeedSummary[],
  feeds: readonly DatedFeed[],
  testimony: Testimony,
): Map<DatedFeed, FeedSummary> {
  const readings = history.map((line): Reading => {
    for (const file of feeds) {
      const way = [file, ...otherReadingsOf(file)].findIndex((one) => isImportOf(line, one));
      if (way >= 0) return { line, file, way, feed: { ...(otherReadingsOf(file)[way - 1] ?? file), asOf: line.asOf } };
    }
    return assert.fail(`Nobody imported feed ${line.feed}.`);
  });
  for (const file of feeds) {
    const own = readings.filter((reading) => reading.file === file);
    assert(own.length > 0, `The history lacks a feed of ${file.source} from ${file.asOf}.`);
    expectHistoryOfFile(own, testimony);
  }
  return new Map(readings.filter(stands).map(({ feed, line }) => [feed, line]));
}

const stands = ({ line }: Reading) => line.state === 'finished';

function expectHistoryOfFile(readings: Reading[], testimony: Testimony): void {
  for (const [at, { line, feed, way }] of readings.entries()) {
    if (testimony.mayBeHeld && ['superseded', 'expired'].includes(line.state)) continue;
    const later = readings.slice(at + 1);
    const answers = testimony.undos.filter((undo) => undo.feed === line.feed).map(({ told }) => told);
    // A reading that was held goes in under its first number, so it may replace one with a higher number.
    const isReread = (testimony.mayBeHeld ? readings : later).some((other) => other.way !== way);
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
    const rivals = later.filter(stands);
    assert(!rivals.some((other) => other.way === way), `Feed ${line.feed} is in the history twice.`);
    assert(
      rivals.length === 0 || testimony.mayHaveExpired,
      `Feed ${line.feed} stands beside a later reading of its file.`,
    );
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
