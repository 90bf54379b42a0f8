import type { FeedSummary } from '../index.ts';
import type { Permission } from './access.ts';
import { type ProblemCode, STATUSES } from './problem.ts';

/** A failed import's message may quote its file, and the server's own failures name its paths and hosts. */
export function withErrorFor<Feed extends FeedSummary>(permission: Permission | null, feed: Feed): Feed {
  const { error } = feed;
  if (!error || (permission === 'write' && STATUSES[error.code as ProblemCode] < 500)) return feed;
  const message = `The cause is kept with feed ${feed.feed}, where whoever runs the server can read it.`;
  return { ...feed, error: { code: error.code, message } };
}
