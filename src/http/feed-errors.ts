import type { FeedSummary } from '../index.ts';
import { type ProblemCode, STATUSES } from './problem.ts';
import { mayImport, type Role } from './roles.ts';

/**
 * Hides a failed import's message from callers who should not see it. It may quote the file, so it needs the right to
 * import. If the failure was the server's own, it may name paths and hosts, so no caller gets it.
 */
export function withErrorFor<Feed extends FeedSummary>(role: Role | undefined, feed: Feed): Feed {
  const { error } = feed;
  if (!error || (mayImport(role) && STATUSES[error.code as ProblemCode] < 500)) return feed;
  const message = `The cause is kept with feed ${feed.feed}, where whoever runs the server can read it.`;
  return { ...feed, error: { code: error.code, message } };
}
