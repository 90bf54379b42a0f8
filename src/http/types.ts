/** What the API sends, for the page. */
export type * from '../index.ts';
export type { ProblemPage } from './background/tasks.ts';
export type { ImportJob } from './import-jobs.ts';
export type { ProblemDocument } from './problem.ts';
