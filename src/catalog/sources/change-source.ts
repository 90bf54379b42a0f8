/** Ranking and removing a source. If either is interrupted, the same call finishes it, and so does any import. */
import { invalidOption, PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import type { RemovalReport, SourceOptions, SourceReport, UndoOptions, Watched } from '../../model/schemas/index.ts';
import { durationOf } from '../../model/time.ts';
import { CommitBuilder } from '../journal/commit-builder.ts';
import type { FeedRecord, SourceRecord } from '../journal/feed-record.ts';
import type { Commit, JournalView } from '../journal/journal-view.ts';
import { remove, setRank } from '../journal/source-changes.ts';
import type { Services } from '../services.ts';
import { completeTask } from '../tasks/complete-task.ts';
import { Tally } from '../tasks/tally.ts';
import { keptTally, rehearsedTally } from '../tasks/tally-of-task.ts';
import { listSources, openSourceChanges } from './list-sources.ts';
import { namesCloseTo } from './settings.ts';

export function expectationIn({ expectEvery }: SourceOptions): Pick<SourceRecord, 'expected'> {
  if (expectEvery === undefined) return {};
  const every = expectEvery.replaceAll(/\s/g, '').toLowerCase();
  if (every === 'never') return { expected: null };
  if (durationOf(every) > 0) return { expected: { every, since: Date.now() } };
  throw invalidOption(
    'expectEvery',
    `\`expectEvery\` is a span such as 36h, 1d or 2w, or never; not "${expectEvery}".`,
  );
}

export async function setSource(services: Services, given: string, options: SourceOptions): Promise<SourceReport> {
  const { rank, forgetOptions } = options;
  const view = await services.journal.commit(async (view) => {
    const name = (await view.source(given))?.known?.name ?? given;
    const change = new CommitBuilder(view);
    await change.meet(name, { ...expectationIn(options), ...(forgetOptions && { saved: null }) });
    if (rank !== undefined) await setRank(view, change, name, rank);
    return change.commit();
  });
  const tally = await finishActs(services, await actsOf(view, given), options);
  const source = (await listSources(services)).find((one) => keyOf(one.source) === keyOf(given));
  if (!source) throw new PartlineError('CONTENTION', `${given} was removed meanwhile; run the command again.`);
  return { ...source, updated: tally.counts.changed, changes: tally.samples() };
}

export async function removeSource(services: Services, given: string, options: UndoOptions): Promise<RemovalReport> {
  const { journal } = services;
  const { dryRun = false } = options;
  let act: FeedRecord | undefined;
  const register = async (view: JournalView): Promise<Commit | null> => {
    const record = await view.source(given);
    if (!record?.known) {
      // A commit whose reply was lost may have been finished by another process since.
      act = (await actsOf(view, given)).at(-1) ?? act;
      if (!act) throw await noSuchSource(view, given);
      return null;
    }
    const change = new CommitBuilder(view);
    act = await remove(view, change, record.known.name, record);
    return change.commit();
  };
  const tally = dryRun
    ? await journal.reading(async (view) => {
        const commit = await register(view);
        return rehearsedTally(services, view, commit, (act as FeedRecord).feed, options);
      })
    : await finishActs(services, await actsOf(await journal.commit(register), given), options);
  const { removed, changed: updated, written } = tally.counts;
  return { source: (act as FeedRecord).source, dryRun, removed, updated, written, changes: tally.samples() };
}

async function actsOf(view: JournalView, name: string): Promise<FeedRecord[]> {
  return (await openSourceChanges(view)).filter(({ source }) => keyOf(source) === keyOf(name));
}

/** Gives the tally of the last. */
async function finishActs(services: Services, acts: readonly FeedRecord[], options: Watched): Promise<Tally> {
  const task = acts.at(-1)?.feed;
  if (task === undefined) return Tally.withoutRows();
  const own = await completeTask(services, task, options);
  return own ?? services.journal.reading((view) => keptTally(services, view, task));
}

async function noSuchSource(view: JournalView, name: string): Promise<PartlineError> {
  const close = namesCloseTo(name, await view.sources());
  const hint = close.length > 0 ? `; did you mean ${close.join(' or ')}?` : '.';
  return new PartlineError('NOT_FOUND', `There is no source ${JSON.stringify(name)}${hint}`);
}
