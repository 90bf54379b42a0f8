/** What the API sends, for the page. */
export type * from '../index.ts';
export type { Caller } from './access.ts';
export type { ProblemDocument } from './problem.ts';
export type { ChangePage, CorrectionPage, ImportJob, MatchPage } from './responses.ts';
