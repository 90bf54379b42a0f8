/** What `status` says of sources: a kind or a rank that nobody has given though it matters, and prices that run out. */
import { keyOf } from '../../model/keys.ts';
import type { Concern } from '../../model/schemas/index.ts';
import { beginningWith, endingBetween, endingDayIn, keyIn, unknownKindPrefix } from '../../model/search/tags.ts';
import { addDays, dayAt } from '../../model/time.ts';
import type { Store } from '../../stores/store.ts';
import { type FeedRecord, isIn, newestOf } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import type { SourceRecord } from '../journal/source-record.ts';

/** A source may overrule this many values of an equal one before its rank is asked for. */
export const OVERRULED_UNASKED = 10;
/** Prices that run out are told of from this many days before, and for as many after. */
const DAYS_OF_NOTICE = 14;

export async function sourceConcerns(
  store: Store,
  view: JournalView,
  all: readonly SourceRecord[],
  feeds: readonly FeedRecord[],
): Promise<Concern[]> {
  const today = dayAt(undefined);
  const concerns: Concern[] = [];
  for (const record of all) {
    const { source, known } = record;
    if (!known || !record.isIn) continue;
    const { name } = known;
    const about = { source: name, feed: null, since: new Date(known.since).toISOString() };
    const ending = endingBetween(source, addDays(today, -DAYS_OF_NOTICE), addDays(today, DAYS_OF_NOTICE));
    const [[ofKind] = [], [ofEnd] = []] = await store.findTags([beginningWith(unknownKindPrefix(source)), ending], 1);
    if (ofKind && !view.ranks().get(source)?.[2]) {
      const message = `Nobody has said whether ${name} is our own or a supplier, and the answer for ${keyIn(ofKind).toUpperCase()} depends on it.`;
      concerns.push({ kind: 'owner', ...about, message, wayOut: 'Set its kind.' });
    }
    if (takesTurns(view, record, all, feeds)) {
      const message = `The full feeds of ${name} overrule those of another source of its rank, so products show their values by turns.`;
      concerns.push({
        kind: 'unranked',
        ...about,
        message,
        wayOut: 'Set its rank; the one that it has keeps things as they are.',
      });
    }
    if (ofEnd) {
      const day = endingDayIn(ofEnd);
      const message = `Prices of ${name} ${day < today ? 'ran' : 'run'} out on ${day}, such as that of ${keyIn(ofEnd).toUpperCase()}, and none follow.`;
      const since = new Date(addDays(day, -DAYS_OF_NOTICE)).toISOString();
      concerns.push({ kind: 'ending', ...about, since, message, wayOut: 'Import its next price list.' });
    }
  }
  return concerns;
}

function takesTurns(
  view: JournalView,
  record: SourceRecord,
  all: readonly SourceRecord[],
  feeds: readonly FeedRecord[],
): boolean {
  const rankOf = ({ source }: SourceRecord): number => view.ranks().get(source)?.[0] ?? 0;
  const equals = all.filter(
    (other) => other !== record && rankOf(other) === rankOf(record) && view.heads(other.source, true).length > 0,
  );
  const last = newestOf(
    feeds.filter(
      (feed) =>
        feed.full && feed.columns.lists && !feed.columns.isReport && isIn(feed) && keyOf(feed.source) === record.source,
    ),
  );
  const overruled = last?.intake?.counts?.overruled ?? 0;
  return overruled > OVERRULED_UNASKED && equals.length > 0 && ![record, ...equals].some(({ isRanked }) => isRanked);
}
