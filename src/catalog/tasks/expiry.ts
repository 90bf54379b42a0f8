/**
 * Feeds past the keep time are folded into a *base* for their source, and their runs removed, so that the store does
 * not grow with its age. The newest expired feed of each series stays, as its *anchor*: it is the head again if all
 * later ones are undone, and the base then needs only what the anchor does not say anew.
 */
import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import { encodeContribution } from '../../model/items/item-codec.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import { mergeAll, mergeContributions } from '../../model/merging/merge.ts';
import { NEVER, stampOf } from '../../model/merging/stamps.ts';
import type { Settings } from '../../model/schemas/index.ts';
import { DAY_MS, durationOf } from '../../model/time.ts';
import { groupBy } from '../../stores/group-by.ts';
import {
  type FeedRecord,
  headsAmong,
  isLive,
  runsOf,
  type SourceRecord,
  sourceName,
  taskIn,
} from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { join } from '../runs/join.ts';
import { type RunRef, removeLeftovers, removeRuns, requireFresh, storeRun } from '../runs/pages.ts';
import { RunWriter } from '../runs/run.ts';
import { Scratch } from '../runs/scratch.ts';
import type { Services } from '../services.ts';
import { completeTask } from './complete-task.ts';
import { contributionIn, type InputFeed, InputFeeds, openBases, openInputFeed } from './input-feeds.ts';

/** Folding rewrites a base, so feeds wait until they amount to this share of all that it reads. */
const WORTH_FOLDING = 0.1;

export async function setKeepTime(services: Services, keep: string): Promise<Settings> {
  await services.journal.commit(({ state }) =>
    state.keep === keep ? null : { state: { ...state, keep, epoch: state.epoch + 1 }, amendments: [] },
  );
  await expire(services, undefined);
  return { keep };
}

export function parseKeepTime(given: string): string {
  if (durationOf(given) >= 0) return given.replaceAll(/\s/g, '').toLowerCase();
  throw new PartlineError('INVALID_OPTION', `The keep time is a span such as 14d, 2w or 36h, not "${given}".`, {
    option: 'keep',
  });
}

/** It usually costs two reads. Deltas may come by the minute, so they are folded at most once a day. */
export async function expireIfDue(services: Services, signal: AbortSignal | undefined): Promise<void> {
  const view = await services.journal.read();
  const awaited = await view.feed(Math.max(view.state.keptFrom, view.state.foldsWith));
  const isDue = awaited && overdue(view, awaited) >= (awaited.full ? 0 : DAY_MS);
  if (isDue && !signal?.aborted) await expire(services, signal);
}

function overdue({ state }: JournalView, { startedAt }: FeedRecord): number {
  return Date.now() - Date.parse(startedAt) - durationOf(state.keep);
}

async function expire(services: Services, signal: AbortSignal | undefined): Promise<void> {
  const { store, journal } = services;
  await finishAbandoned(services, signal);
  await journal.reading(async (view) => {
    const kept = await view.keptFeeds();
    const { over, anchors, changes } = divide(view, kept);
    const sources = new Map((await view.sources()).map((record) => [record.source, record]));
    const folding = groupBy(over.filter(isLive), ({ source }) => keyOf(source));
    const bases = new Map<Key, NonNullable<SourceRecord['base']>>();
    for (const [source, feeds] of folding) {
      if (feeds.every((record) => anchors.has(record))) continue;
      bases.set(source, await fold(services, sources.get(source) as SourceRecord, feeds, anchors, signal));
    }
    const newRuns = [...bases.values()].map(({ accounts }) => accounts);
    const foldsWith = feedWorthWaitingFor(
      kept.filter(({ feed }) => feed >= changes.keptFrom),
      [...sources].map(([source, { base }]) => (bases.get(source) ?? base)?.accounts),
      anchors,
    );

    let hasTried = false;
    await journal.commit(({ state }) => {
      if (state.epoch !== view.state.epoch) return null;
      requireFresh(newRuns);
      hasTried = true;
      const amendments = [...bases].map(([source, base]) => ({
        kind: 'source' as const,
        name: sourceName(source),
        fields: { base },
      }));
      return { state: { ...state, ...changes, foldsWith, epoch: state.epoch + 1 }, amendments };
    });
    if (!hasTried) return removeRuns(store, newRuns);

    // What is in use is read anew, since the commit may have lost, or only seemed to.
    const inUse = await runsInUse(journal);
    const ids = new Set(inUse.map(({ id }) => id));
    const oldBases = [...bases.keys()].flatMap((source) => sources.get(source)?.base?.accounts ?? []);
    await removeRuns(
      store,
      [...over.flatMap(runsOf), ...oldBases, ...newRuns].filter(({ id }) => !ids.has(id)),
    );
    await removeLeftovers(store, inUse);
  });
}

/** An open task keeps all later feeds from expiring. One that nobody has worked on for a day is nobody's. */
async function finishAbandoned(services: Services, signal: AbortSignal | undefined): Promise<void> {
  const view = await services.journal.read();
  for (const { task } of view.state.open) {
    const record = await view.requireFeed(Math.abs(task));
    const isAbandoned = Date.now() - record.keptSince > Math.max(DAY_MS, durationOf(view.state.keep));
    if (isAbandoned || taskIn(record, task).finishedAt) await completeTask(services, task, { signal });
  }
}

/** Which of the kept feeds are over, which of those stay as anchors, and what the journal is to say of them. */
function divide(view: JournalView, kept: readonly FeedRecord[]) {
  const { state } = view;
  const firstOpen = state.open[0]?.step ?? Number.POSITIVE_INFINITY;
  const isOver = (record: FeedRecord): boolean =>
    view.keptUntil(record) === null && Math.max(record.intake?.step ?? 0, record.undo?.step ?? 0) < firstOpen;
  const over = new Set(kept.filter(isOver));
  const anchors = new Set(headsAmong([...over]).values());
  const keptFrom = kept.reduce(
    (from, one) => (overdue(view, one) >= 0 ? Math.max(from, one.feed + 1) : from),
    state.keptFrom,
  );
  const changes = {
    keptFrom,
    lingering: kept.filter((record) => record.feed < keptFrom && !over.has(record)).map(({ feed }) => feed),
    anchors: [...anchors].map(({ feed }) => feed),
    newestExpired: [...over].reduce(
      (time, one) => (one.undo || one.act ? time : Math.max(time, one.time)),
      state.newestExpired,
    ),
  };
  return { over: [...over], anchors, changes };
}

/** The feed whose expiry makes the next fold worth its cost, or else the last: none waits longer than it was kept. */
function feedWorthWaitingFor(
  waiting: readonly FeedRecord[],
  bases: readonly (RunRef | undefined)[],
  anchors: ReadonlySet<FeedRecord>,
): number {
  const read = [...bases, ...[...anchors].map(({ entries }) => entries)];
  let lacking = WORTH_FOLDING * read.reduce((size, run) => size + (run?.size ?? 0), 0);
  for (const { feed, entries } of waiting) {
    lacking -= entries?.size ?? 0;
    if (lacking <= 0) return feed;
  }
  return waiting.at(-1)?.feed ?? 0;
}

async function fold(
  { store, headers }: Services,
  { source, base }: SourceRecord,
  feeds: readonly FeedRecord[],
  anchors: ReadonlySet<FeedRecord>,
  signal: AbortSignal | undefined,
): Promise<NonNullable<SourceRecord['base']>> {
  const inputs = await openBases(store, [{ source, base }]);
  const staying = new Set<InputFeed>();
  for (const record of feeds) {
    inputs.push(await openInputFeed(store, record));
    if (anchors.has(record)) staying.add(inputs.at(-1) as InputFeed);
  }
  const [all, anchored] = [new InputFeeds(inputs, source), new InputFeeds([...staying], source)];
  const contributions = await Scratch.using(async (scratch) => {
    const draft = new RunWriter(scratch);
    for await (const [rows] of join(
      inputs.map(({ run }) => run),
      [],
      scratch,
    )) {
      throwIfAborted(signal);
      const texts = await headers.merging((headerHas) =>
        rows.map(({ pairs }) => {
          const entries = all.entries(pairs);
          const [first] = entries;
          if (entries.length === 1 && !first?.input.origin) return first?.text;
          // An anchor's entry keeps the key among its source's, so there the base may leave it out.
          const isAnchored = pairs.some((pair) => anchored.feedOf(pair));
          if (isAnchored && entries.every(({ input }) => staying.has(input))) return null;
          const contribution = mergeAll(source, entries.map(contributionIn), headerHas);
          const said = isAnchored && mergeAll(source, anchored.contributions(pairs), headerHas);
          return said && mergeContributions(said, contribution, headerHas) === said
            ? null
            : encodeContribution(contribution);
        }),
      );
      for (const [at, text] of texts.entries()) if (text) draft.add(rows[at]?.key as Key, text);
      await draft.flush();
    }
    return storeRun(store, await draft.end());
  });
  const stamps = feeds.filter((record) => !anchors.has(record)).map(stampOf);
  return { accounts: contributions, newest: stamps.reduce((a, b) => (a > b ? a : b), base?.newest ?? NEVER) };
}

async function runsInUse(journal: Services['journal']): Promise<RunRef[]> {
  // The bases come first: a removal moves one from its source to its act, which only a later view has.
  const bases = (await (await journal.read()).sources()).flatMap(({ base }) => base?.accounts ?? []);
  const view = await journal.read();
  const { keptFrom, lingering } = view.state;
  const ofFeeds = (await view.keptFeeds()).flatMap((record) =>
    record.feed >= keptFrom || lingering.includes(record.feed) ? runsOf(record) : (record.entries ?? []),
  );
  return ofFeeds.concat(bases);
}
