/** A failed import leaves a record in the journal, and its source counts as *failing* until its next import. */
import { randomUUID } from 'node:crypto';
import { CommitBuilder } from './commit-builder.ts';
import type { Journal } from './journal.ts';
import type { FailureRecord } from './journal-record.ts';
import type { Commit, JournalState } from './journal-state.ts';
import { shortSourceName } from './record-names.ts';

/** Failing sources are listed in the journal's own record, which has little room. */
const MOST_FAILING = 1000;

export type Failure = Pick<FailureRecord, 'source' | 'by' | 'time' | 'full' | 'files' | 'error'>;

/** Gives the record's number. A source that is already failing with this `identity` gets no second record. */
export async function recordFailure(
  journal: Journal,
  failure: Failure,
  identity: string = randomUUID(),
): Promise<number> {
  const source = shortSourceName(failure.source);
  let feed = 0;
  await journal.commit(async (view) => {
    for (const number of [feed, new Map(view.state.failing).get(source) ?? 0]) {
      const known = await view.record(number);
      if (known?.kind !== 'failure' || known.identity !== identity) continue;
      feed = number;
      return null;
    }
    const commit = new CommitBuilder(view, failure.by);
    const { state } = commit;
    ({ feed } = commit.add({ kind: 'failure', ...commit.number(failure.source), ...failure, identity }));
    state.failures++;
    const others = state.failing.filter(([other]) => other !== source);
    state.failing = [...others.slice(1 - MOST_FAILING), [source, feed]];
    return commit.build();
  });
  return feed;
}

/** Clears a source's failure, unless its number is above `upTo`. `null` where there is none to clear. */
export function clearFailure(state: JournalState, source: string, upTo = state.lastFeed): Commit | null {
  const failing = state.failing.filter(([other, feed]) => other !== shortSourceName(source) || feed > upTo);
  return failing.length === state.failing.length ? null : { state: { ...state, failing }, amendments: [] };
}
