/**
 * Where a follower of the change feed stands. The store keeps nothing about followers, so the cursor holds all of it.
 */
import { z } from 'zod';
import { invalidOption, PartlineError } from '../../model/errors.ts';
import { durationOf } from '../../model/time.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { hashOf } from '../journal/record-names.ts';

const CHECKSUM_LENGTH = 12;
const START_AGAIN = 'Leave out `after` to start again with every product, and drop what that does not give.';

/** The state of the journal, and the day, when a follower looked at them. */
const Checkpoint = z.object({
  step: z.int(),
  feed: z.int(),
  day: z.string(),
  /** Each step that was still open, with a digest of what it had written. */
  open: z.array(z.tuple([z.int(), z.string()])),
});
export type Checkpoint = z.infer<typeof Checkpoint>;

/** A pass gives all that changed between two moments, or without `from` every product. It may take many calls. */
const Position = z.object({
  from: Checkpoint.optional(),
  /** Set while a pass is under way. */
  to: Checkpoint.optional(),
  /** The change tags up to and including this one have been given in full. */
  tag: z.string().optional(),
  /** The products of the current batch have been given up to and including this key. */
  key: z.string().optional(),
  /** The last change tag of the current batch. */
  through: z.string().optional(),
});
export type Position = z.infer<typeof Position>;

export async function cursorOf(view: JournalView, position: Position): Promise<string> {
  const body = Buffer.from(JSON.stringify(position)).toString('base64url');
  return `${body}.${await checksumOf(view, position, body)}`;
}

export async function positionIn(view: JournalView, cursor: string): Promise<Position> {
  const [body = '', checksum] = cursor.trim().split(/\.(.*)/s);
  const position = parsed(body);
  const latest = position?.to ?? position?.from;
  if (!position || !latest) {
    throw invalidOption('after', 'That is no cursor of the changes; give `after` the one that ended the last call.');
  }
  if (isAhead(latest, view) || checksum !== (await checksumOf(view, position, body))) {
    throw invalidOption(
      'after',
      `The cursor is of another catalog, or newer than its backup, or damaged. ${START_AGAIN}`,
    );
  }
  // A cursor from before the first feed cannot be tied to one catalog. Its mirror is empty, so the follower starts
  // afresh.
  if (latest.feed === 0) return {};
  let unseen = await view.record((position.from ?? latest).feed + 1);
  while (unseen?.kind === 'failure') unseen = await view.record(unseen.feed + 1);
  if (unseen && Date.now() - Date.parse(unseen.startedAt) > durationOf(view.state.keep)) {
    const message = `The cursor is behind by more than the keep time of ${view.state.keep}. ${START_AGAIN}`;
    throw new PartlineError('CURSOR_EXPIRED', message, { option: 'after' });
  }
  return position;
}

/** Whether the cursor has seen more than the journal holds, which happens only after a backup was restored. */
function isAhead({ step, open }: Checkpoint, view: JournalView): boolean {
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

/**
 * Ties a cursor to its catalog, by the last feed that it has seen. No other catalog has the same feed under that
 * number, and neither has this one if it was restored from an earlier backup and then took other feeds.
 */
async function checksumOf(view: JournalView, { from, to }: Position, body: string): Promise<string> {
  const record = await view.record((to ?? from)?.feed ?? 0);
  const identity = record?.kind === 'sourceChange' ? '' : record?.identity;
  return hashOf(JSON.stringify([view.state.copy, record?.startedAt, identity, body])).slice(0, CHECKSUM_LENGTH);
}
