/** What needs a person. It reads the journal, the sources and the kept feeds, and no item. */
import type { CatalogStatus, Concern, FeedState } from '../model/schemas/index.ts';
import { formatTime } from '../wording/values.ts';
import type { FeedRecord, SourceRecord } from './journal/feed-record.ts';
import type { Services } from './services.ts';
import { isOverdue, newestFeeds, openSourceChanges } from './sources/list-sources.ts';

const UNLESS_RUNNING = 'Unless it is still running,';

const WAITING: Partial<Record<FeedState, [problem: string, wayOut: string]>> = {
  held: ['is held', 'Look at its changes; then finish it if they are right, or else undo it.'],
  unfinished: ['is not finished', `${UNLESS_RUNNING} finish or undo it.`],
  undoing: ['is only partly undone', `${UNLESS_RUNNING} undo it again.`],
};

export async function status({ journal }: Services): Promise<CatalogStatus> {
  const view = await journal.read();
  const [kept, sources] = [await view.keptFeeds(), await view.sources()];
  const newest = await newestFeeds(view, kept, sources);
  const failed: FeedRecord[] = [];
  for (const [, feed] of view.state.failing)
    failed.push(kept.find((record) => record.feed === feed) ?? (await view.requireFeed(feed)));
  const concerns = [
    ...kept.flatMap((record) => (record.act ? [] : ofWaiting(record, view.stateOf(record)))),
    ...(await openSourceChanges(view)).map(ofAct),
    ...failed.map(ofFailure),
    ...sources.flatMap((source) => ofOverdue(source, newest.get(source.source))),
  ];
  return { ok: concerns.length === 0, concerns };
}

function ofWaiting({ feed, source, keptSince }: FeedRecord, state: FeedState): Concern[] {
  const [problem, wayOut] = WAITING[state] ?? [];
  if (wayOut === undefined) return [];
  const [kind, since] = [state as Concern['kind'], new Date(keptSince).toISOString()];
  return [{ kind, source, feed, since, message: `Feed ${feed} of ${source} ${problem}.`, wayOut }];
}

function ofAct({ act, source, startedAt: since }: FeedRecord): Concern {
  const [kind, what, verb] =
    act?.kind === 'rank' ? (['rank', 'new rank', 'set'] as const) : (['removal', 'removal', 'remove'] as const);
  const message = `The ${what} of ${source} is not finished.`;
  return { kind, source, feed: null, since, message, wayOut: `${UNLESS_RUNNING} ${verb} the source again.` };
}

/** The error's message stays with the feed, since not all who may ask for the status may read it. */
function ofFailure({ feed, source, startedAt: since, error }: FeedRecord): Concern {
  const message = `The last import of ${source}, feed ${feed}, failed with ${error?.code}.`;
  const wayOut = 'Mend the cause, which the feed shows, and import again; or undo the feed to dismiss this.';
  return { kind: 'failed', source, feed, since, message, wayOut };
}

function ofOverdue(record: SourceRecord, last: FeedRecord | undefined): Concern[] {
  const { known, expected } = record;
  if (!known || !expected || !isOverdue(record, last)) return [];
  const since = new Date(last?.time ?? expected.since).toISOString();
  const lack = last ? 'its newest feed is dated' : 'has sent nothing since';
  const message = `${known.name} is expected every ${expected.every}, but ${lack} ${formatTime(since)}.`;
  const wayOut = 'Import a newer feed, or change how often the source is expected.';
  return [{ kind: 'overdue', source: known.name, feed: last?.feed ?? null, since, message, wayOut }];
}
