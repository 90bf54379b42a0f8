/** The steps of an import that write: store the feed, register it, and carry out its task. */
import { throwIfAborted } from '../../model/errors.ts';
import type { ImportReport } from '../../model/schemas/index.ts';
import { clearFailure } from '../journal/failures.ts';
import type { FeedRecord } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { attemptOf, type FeedRuns, isStaged, register } from '../journal/register.ts';
import { countsIn } from '../journal/task-record.ts';
import { RunGone, type RunRef, removeRuns, requireFresh } from '../runs/pages.ts';
import type { Services } from '../services.ts';
import { carryOut } from '../tasks/carry-out.ts';
import { nameOf, WHOLE } from '../tasks/shard.ts';
import { findingsOfShard, reportOf, rowsReadIn } from '../tasks/stored-report.ts';
import { Tally } from '../tasks/tally.ts';
import { idleReport, type Judgement, judge } from './judge-feed.ts';
import { type KnownFeed, type ReadFeed, storeFeed, tellRefused } from './read-feed.ts';

/** A source that sends a delta every few seconds could otherwise keep its own large feed out for ever. */
const MOST_JUDGEMENTS = 3;

export interface Entered {
  /** The journal once it has the feed. */
  view: JournalView;
  record: FeedRecord;
  run: ImportReport['run'];
}

export async function takeIn(
  services: Services,
  read: ReadFeed,
  onRegistered: (feed: number) => void,
  beforeEntering?: (held: ImportReport | null) => Promise<void>,
): Promise<ImportReport> {
  for (let judgements = 1; ; judgements++) {
    const { held, sourceAt } = await judge(services, read);
    throwIfAborted(read.options.signal);
    await beforeEntering?.(held);
    const entered = await enter(services, read, judgements < MOST_JUDGEMENTS ? { held, sourceAt } : { held });
    if (!entered) continue;
    const { view, record, run } = entered;
    onRegistered(record.feed);
    if (run === 'undone') return idleReport(view, record, read, run);
    if (clearFailure(view.state, record.source))
      await services.journal.commit(({ state }) => clearFailure(state, record.source, view.state.lastFeed));
    if (!record.intake && held) return { ...held, feed: record.feed, asOf: new Date(record.time).toISOString(), run };
    return writeFeed(services, read, entered);
  }
}

/** Writes the importer's share of a feed that is registered. */
export async function writeFeed(services: Services, known: KnownFeed, entered: Entered): Promise<ImportReport> {
  const { store, journal } = services;
  const { shard, findings, changedKeys, options } = known;
  const { record, run } = entered;
  const rowsRead = rowsReadIn(findings);
  const inHand = { shard, rowsRead, soundRows: findings.soundRows[shard.index], changedKeys };
  const own = await carryOut(services, entered.view, record.feed, { ...options, ...inHand });
  const view = await journal.read();
  if (run === 'repeated') return idleReport(view, record, known, run);
  const { shares = [], counts } = (await view.requireFeed(record.feed)).intake ?? {};
  const isPart = shard.count > 1 && shard.count === shares.length;
  const ours = isPart ? shares.slice(shard.index, shard.index + 1) : shares;
  const tally =
    own ??
    (await Tally.ofShares(store, ours, rowsRead, !isPart).catch((error: unknown) => {
      // With a keep time of next to nothing, the outcomes may have expired already.
      if (!(error instanceof RunGone)) throw error;
      const bare = new Tally(rowsRead, true);
      Object.assign(bare.counts, isPart ? ours[0]?.counts : counts);
      return bare;
    }));
  await tellRefused(known, tally);
  const waitingFor = shares.flatMap((share, index) => (share?.outcomes ? [] : nameOf({ index, count: shares.length })));
  return {
    ...(await reportOf(view, record, findingsOfShard(findings, isPart ? shard : WHOLE), tally)),
    run,
    waitingFor,
  };
}

/**
 * Stores the feed's runs and then registers it, unless another attempt has. Gives `null` where another feed of the
 * source has come since the guard looked, because the guard has then judged it against the wrong catalog.
 */
async function enter(services: Services, read: ReadFeed, { held, sourceAt }: Judgement): Promise<Entered | null> {
  const { store, journal } = services;
  const { shard, newFeed } = read;
  const expected = countsIn(held ?? newFeed.expected);
  let runs: FeedRuns = {};
  let entered: Omit<Entered, 'view'> | undefined;
  const view = await journal.commit(async (view) => {
    // If the last try has landed after all, its feed refers to this importer's runs.
    const tried = runs.entries && (await view.feed(entered?.record.feed));
    if (tried && tried.entries?.id === runs.entries?.id) return null;
    entered = undefined;
    const { kind: run, known } = await attemptOf(view, newFeed);
    if (!known && sourceAt !== undefined && ((await view.source(newFeed.source))?.lastFeed ?? 0) > sourceAt)
      return null;
    if (!(known && isStaged(known)) && !runs.entries) runs = await storeFeed(services, read, held, view.now());
    requireFresh(refsIn(runs));
    const { record, commit } = await register(view, { ...newFeed, ...runs, expected }, held ? null : shard.count);
    entered = { record, run };
    return commit;
  });
  if (entered?.record.entries?.id !== runs.entries?.id) await removeRuns(store, refsIn(runs));
  return entered ? { ...entered, view } : null;
}

function refsIn(runs: FeedRuns): RunRef[] {
  return Object.values(runs).filter((run) => run !== undefined);
}
