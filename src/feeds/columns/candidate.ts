/** One way to fill a role: with one column, with several, or with none. */
import type { Role } from './header-names.ts';
import type { Column } from './profile.ts';
import type { Score } from './scores.ts';

/** A column that is read as a field. */
export interface Claim {
  column: Column;
  role: Role;
  /** Of a column of stock that names its warehouse. */
  warehouse?: string;
  /** Of a price whose header says for how many pieces it is, or from how many on, or which column says that. */
  unit?: string | undefined;
  from?: number | { at: number };
}

export interface Candidate extends Score {
  claims: Claim[];
  /** Those that no other role can have then. */
  columns: Column[];
}

/** Each role's candidate for having no column. */
export const NO_COLUMN: Candidate = {
  claims: [],
  columns: [],
  score: 0,
  isListed: false,
  isUnnamed: false,
  isDoubtful: false,
  isPossible: true,
};

export function bestFirst(a: Score, b: Score): number {
  return b.score - a.score;
}
