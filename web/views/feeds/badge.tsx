import type { JSX } from 'preact';
import type { FeedSummary } from '../../api.ts';
import { nameOfState } from '../../format.ts';

export function FeedBadge(feed: FeedSummary): JSX.Element {
  return <span class={`badge ${feed.state}`}>{nameOfState(feed)}</span>;
}
