/** Changing a source's rank or kind, and removing it. If either is interrupted, the same call finishes it, and so does any import. */
import { invalidOption, PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import type { RemovalReport, SourceOptions, SourceReport, UndoOptions, Watched } from '../../model/schemas/index.ts';
import { durationOf } from '../../model/time.ts';
import { CommitBuilder } from '../journal/commit-builder.ts';
import type { SourceChangeRecord } from '../journal/journal-record.ts';
import type { Commit } from '../journal/journal-state.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { beginRemoval, openSourceChanges, setStanding } from '../journal/source-changes.ts';
import type { SourceRecord } from '../journal/source-record.ts';
import type { Services } from '../services.ts';
import { carryOut } from '../tasks/carry-out.ts';
import { Tally } from '../tasks/tally.ts';
import { dryRunTally, storedTally } from '../tasks/task-tally.ts';
import { listSources } from './list-sources.ts';
import { namesCloseTo } from './similar-names.ts';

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
  const tally = await changeSource(services, given, options);
  const source = (await listSources(services)).find((one) => keyOf(one.source) === keyOf(given));
  if (!source) throw new PartlineError('CONTENTION', `${given} was removed meanwhile; run the command again.`);
  return { ...source, updated: tally.counts.changed, changes: tally.samples() };
}

export async function changeSource(services: Services, given: string, options: SourceOptions): Promise<Tally> {
  const { forgetOptions, sends } = options;
  const view = await services.journal.commit(async (view) => {
    const name = (await view.source(given))?.known?.name ?? given;
    const commit = new CommitBuilder(view, options.by);
    commit.amendSource(name, { changed: commit.signature, ...(sends && { sends }) });
    await commit.addSource(name, { ...expectationIn(options), ...(forgetOptions && { saved: null, pinned: null }) });
    await setStanding(commit, name, options);
    return commit.build();
  });
  return finishChanges(services, view, given, options);
}

export async function removeSource(services: Services, given: string, options: UndoOptions): Promise<RemovalReport> {
  const { journal } = services;
  const { dryRun = false } = options;
  let removal: SourceChangeRecord | undefined;
  const register = async (view: JournalView): Promise<Commit | null> => {
    const record = await view.source(given);
    if (!record?.known) {
      // An earlier try may have landed after all, and another process may even have finished that removal.
      removal = (await lastOpenChange(view, given)) ?? removal;
      if (!removal) throw await noSuchSource(view, given);
      return null;
    }
    const commit = new CommitBuilder(view, options.by);
    removal = await beginRemoval(commit, record.known.name, record);
    return commit.build();
  };
  const tally = dryRun
    ? await journal.reading(async (view) => {
        const commit = await register(view);
        return dryRunTally(services, view, commit, (removal as SourceChangeRecord).feed, options);
      })
    : await finishChanges(services, await journal.commit(register), given, options);
  const { removed, changed: updated, written } = tally.counts;
  return {
    source: (removal as SourceChangeRecord).source,
    dryRun,
    removed,
    updated,
    written,
    changes: tally.samples(),
  };
}

export async function lastOpenChange(view: JournalView, name: string): Promise<SourceChangeRecord | undefined> {
  return (await openSourceChanges(view)).findLast(({ source }) => keyOf(source) === keyOf(name));
}

/** Carrying out the source's last open change finishes its earlier ones too. Gives the tally of that last one. */
async function finishChanges(services: Services, view: JournalView, name: string, options: Watched): Promise<Tally> {
  const task = (await lastOpenChange(view, name))?.feed;
  if (task === undefined) return Tally.withoutRows();
  const own = await carryOut(services, view, task, options);
  return own ?? services.journal.reading((view) => storedTally(services, view, task));
}

async function noSuchSource(view: JournalView, name: string): Promise<PartlineError> {
  const close = namesCloseTo(name, await view.sources());
  const hint = close.length > 0 ? `; did you mean ${close.join(' or ')}?` : '.';
  return new PartlineError('NOT_FOUND', `There is no source ${JSON.stringify(name)}${hint}`);
}
