/** Gives each role one of its candidates, and no column to two roles, so that the scores add up to the most. */

export interface Weighed {
  readonly score: number;
  readonly columns: readonly unknown[];
}

export interface Assignment<Candidate> {
  total: number;
  /** One for each role, in their order. */
  chosen: Candidate[];
}

/**
 * Branch and bound. Each role's candidates come best first, and of equal assignments the earliest wins.
 * The total is `-Infinity` where there is none.
 */
export function bestAssignment<Candidate extends Weighed>(
  roles: readonly (readonly Candidate[])[],
): Assignment<Candidate> {
  let best: Assignment<Candidate> = { total: -Infinity, chosen: [] };
  const mostFrom = roles.map((_, at) => roles.slice(at).reduce((sum, [first]) => sum + (first?.score ?? 0), 0));
  const taken = new Set<unknown>();
  const extend = (chosen: Candidate[], total: number): void => {
    if (total + (mostFrom[chosen.length] ?? 0) <= best.total) return;
    const candidates = roles[chosen.length];
    if (!candidates) best = { total, chosen };
    for (const candidate of candidates ?? []) {
      if (candidate.columns.some((column) => taken.has(column))) continue;
      for (const column of candidate.columns) taken.add(column);
      extend([...chosen, candidate], total + candidate.score);
      for (const column of candidate.columns) taken.delete(column);
    }
  };
  extend([], 0);
  return best;
}

/** The best assignment that gives one role another candidate: which that is, and by how much it loses. */
export function runnerUp<Candidate extends Weighed>(
  roles: readonly (readonly Candidate[])[],
  { total, chosen }: Assignment<Candidate>,
  role: number,
): { rival: Candidate | undefined; lead: number } {
  const other = bestAssignment(roles.with(role, roles[role]?.filter((one) => one !== chosen[role]) ?? []));
  return { rival: other.chosen[role], lead: total - other.total };
}
