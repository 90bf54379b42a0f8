/** What ends a file's wait without an answer to it: what has happened to its feed, or what is now known of its source. */
import { type FeedRecord, isIn } from '../journal/feed-record.ts';
import { stateOf } from '../journal/feed-state.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { seriesOf } from '../journal/series.ts';
import { type Moved, recentIn } from './folders.ts';
import type { Outcome } from './outcomes.ts';
import { CUT, firstWaiting, knowledgeOf, ownFeed, wentIn } from './take-file.ts';

/** `again` where the file is worth another try, and `null` where it goes on waiting. */
export async function review(view: JournalView, file: Moved): Promise<Outcome | 'again' | null> {
  const { feed, reason, behind, knowledge } = file.note;
  const record = await ownFeed(view, file, feed);
  if (record && stateOf(view, record) !== 'held') return outcomeOfFeed(view, record);
  if (await isOvertaken(view, file))
    return { folder: 'outdated', message: 'A later full feed of its source has gone in.' };
  if (behind) return (await firstWaiting(file, reason)) ? null : 'again';
  return knowledge === (await knowledgeOf(view, file)) ? null : 'again';
}

async function outcomeOfFeed(view: JournalView, record: FeedRecord): Promise<Outcome | 'again'> {
  const { feed, content = '' } = record;
  // The file may have gone in with answers, as another feed.
  const reading = isIn(record) ? record : await view.feedByHash(content);
  if (reading && isIn(reading)) return wentIn(reading);
  const state = stateOf(view, record);
  if (state === 'expired') return 'again';
  if (state === 'superseded')
    return { folder: 'outdated', feed, message: `A later feed has taken the place of its feed, ${feed}.` };
  return { folder: 'discarded', feed, message: `Its feed, ${feed}, was undone.` };
}

/** A held feed is outdated by the next full one of its kind. This is the same for a file that has no feed. */
async function isOvertaken(view: JournalView, file: Moved): Promise<boolean> {
  const { asOf, reason, behind, content } = file.note;
  if (reason === CUT) {
    const done = await recentIn(file, 'done');
    return done.some(({ note }) => note.full && note.asOf > asOf && note.content.firstLine === content.firstLine);
  }
  const first = await ownFeed(view, file, behind?.feed);
  if (!first?.full || stateOf(view, first) !== 'superseded') return false;
  const heads = await Promise.all(view.heads(file.source).map(({ feed }) => view.requireFeed(feed)));
  return heads.some((head) => seriesOf(head) === seriesOf(first) && head.time > Date.parse(asOf));
}
