import type { JSX } from 'preact';
import type { FeedSummary } from '../../api.ts';

export function FeedBadge({ state, isDiscarded }: FeedSummary): JSX.Element {
  return <span class={`badge ${state}`}>{isDiscarded ? 'discarded' : state}</span>;
}
