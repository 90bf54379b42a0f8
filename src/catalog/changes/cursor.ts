/** Where a follower of the change feed stands. The store keeps nothing about followers, so the cursor holds all of it. */
import { z } from 'zod';
import { invalidOption, PartlineError } from '../../model/errors.ts';
import { durationOf } from '../../model/time.ts';
import { hashOf } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';

const SEAL_LENGTH = 12;
const START_AGAIN = 'Leave out `after` to start again with every product, and drop what that does not give.';

/** The journal as a follower saw it. */
const Moment = z.object({
  step: z.int(),
  feed: z.int(),
  day: z.string(),
  /** Each step that was still open, with a digest of what it had written. */
  open: z.array(z.tuple([z.int(), z.string()])),
});
export type Moment = z.infer<typeof Moment>;

/** A pass gives all that changed between two moments, or without `from` every product. It may take many calls. */
const Position = z.object({
  from: Moment.optional(),
  /** Set while a pass is under way. */
  to: Moment.optional(),
  /** The tags up to this one are done. */
  tag: z.string().optional(),
  /** Of the products behind the next tags, up to and with `through`, those up to this key are done. */
  key: z.string().optional(),
  through: z.string().optional(),
});
export type Position = z.infer<typeof Position>;

export async function cursorOf(view: JournalView, position: Position): Promise<string> {
  const body = Buffer.from(JSON.stringify(position)).toString('base64url');
  return `${body}.${await sealOf(view, position, body)}`;
}

export async function positionIn(view: JournalView, cursor: string): Promise<Position> {
  const [body = '', seal] = cursor.trim().split(/\.(.*)/s);
  const position = parsed(body);
  const latest = position?.to ?? position?.from;
  if (!position || !latest) {
    throw invalidOption('after', 'That is no cursor of the changes; give `after` the one that ended the last call.');
  }
  if (isAhead(latest, view) || seal !== (await sealOf(view, position, body))) {
    throw invalidOption(
      'after',
      `The cursor is of another catalog, or newer than its backup, or damaged. ${START_AGAIN}`,
    );
  }
  // Before its first feed a catalog has nothing to be known by, and its mirror is empty.
  if (latest.feed === 0) return {};
  let unseen = await view.feed((position.from ?? latest).feed + 1);
  while (unseen?.error) unseen = await view.feed(unseen.feed + 1);
  if (unseen && Date.now() - Date.parse(unseen.startedAt) > durationOf(view.state.keep)) {
    const message = `The cursor is behind by more than the keep time of ${view.state.keep}. ${START_AGAIN}`;
    throw new PartlineError('CURSOR_EXPIRED', message, { option: 'after' });
  }
  return position;
}

/** Steps are never taken back or opened again, except by restoring a backup. */
function isAhead({ step, open }: Moment, view: JournalView): boolean {
  const wasClosed = (other: number): boolean => other <= step && !open.some(([own]) => own === other);
  return step > view.state.lastStep || view.openSteps().some(wasClosed);
}

function parsed(body: string): Position | undefined {
  try {
    return Position.parse(JSON.parse(Buffer.from(body, 'base64url').toString()));
  } catch {
    return undefined;
  }
}

/** No other catalog has the same feed under that number, not even this one once it is put back to an earlier state. */
async function sealOf(view: JournalView, { from, to }: Position, body: string): Promise<string> {
  const feed = await view.feed((to ?? from)?.feed ?? 0);
  return hashOf(JSON.stringify([view.state.copy, feed?.startedAt, feed?.identity, body])).slice(0, SEAL_LENGTH);
}
