/** Where the best assignment leads too little to be trusted. */
import { type Assignment, runnerUp } from './assignment.ts';
import { bestFirst, type Candidate, NO_COLUMN } from './candidate.ts';
import { isAlsoAttribute, isLinkRole, type Role } from './header-names.ts';
import { SURE, WEIGHTS } from './weights.ts';

export interface Doubt {
  /** Of a doubt whether one column holds links, it is the likelier end. */
  role: Role;
  /** The proposal first. */
  candidates: Candidate[];
  /** Two listed headers are as likely as each other, so there is no proposal. */
  isTie: boolean;
}

/** `candidates` and the assignment have an entry for each of the roles. */
export function doubtsOfRoles(
  roles: readonly Role[],
  candidates: readonly (readonly Candidate[])[],
  assignment: Assignment<Candidate>,
): Doubt[] {
  // A column that plainly has another role is not offered for this one.
  const settled = new Set(assignment.chosen.flatMap(({ isUnnamed, columns }) => (isUnnamed ? [] : columns)));
  const isOffered = ({ isPossible, score, columns }: Candidate, role: Role): boolean =>
    isPossible && ((score > -SURE && role !== 'name') || !columns.some((column) => settled.has(column)));
  return roles.flatMap((role, at) => {
    const chosen = assignment.chosen[at] as Candidate;
    const others = candidates[at]?.filter((other) => other !== chosen && isOffered(other, role)) ?? [];
    if (others.length === 0) return [];
    const { rival = NO_COLUMN, lead } = runnerUp(candidates, assignment, at);
    const needed = leadNeeded(role, chosen, rival);
    const hasCells = [...chosen.claims, ...rival.claims].some(({ column }) => column.cells.length > 0);
    const isTie = (hasCells || role === 'sku') && lead < Math.max(needed, 1) && areListedAlike(role, chosen, rival);
    if (isTie) return { role, isTie, candidates: [...new Set([chosen, rival, ...others])] };
    const isClose = lead < needed && rival.isPossible;
    const isWeak = chosen.isDoubtful || (chosen.claims.length > 0 && chosen.score < SURE);
    return hasCells && (isClose || isWeak) ? { role, isTie, candidates: [chosen, ...others] } : [];
  });
}

function leadNeeded(role: Role, chosen: Candidate, rival: Candidate): number {
  if (rival === NO_COLUMN) return SURE;
  const { lead = SURE } = WEIGHTS[role] ?? {};
  // Only between two headers that both name the role may less do.
  return chosen === NO_COLUMN || chosen.isUnnamed || rival.isUnnamed ? Math.max(lead, SURE) : lead;
}

function areListedAlike(role: Role, one: Candidate, other: Candidate): boolean {
  const rankOf = ({ columns }: Candidate): number | undefined => columns[0]?.listed?.score;
  return one.isListed && other.isListed && rankOf(one) === rankOf(other) && !isAlsoAttribute(role);
}

/** Several columns may hold links, so each is judged by itself. `roles` are its candidates, the best first. */
export function doubtOfLinks(roles: readonly Candidate[]): Doubt[] {
  const [claim] = roles[0]?.claims ?? [];
  const isClose = roles[0] !== undefined && Math.abs(roles[0].score) < SURE;
  if (!claim || !isLinkRole(claim.role) || !isClose || claim.column.cells.length === 0) return [];
  const candidates = [NO_COLUMN, ...roles.filter(({ score }) => score > -SURE)].sort(bestFirst);
  return [{ role: claim.role, candidates, isTie: false }];
}
