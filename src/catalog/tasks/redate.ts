/**
 * An undated feed takes its time from its importer's clock. If that was a year ahead, the feed would outrank every other
 * for a year. So the next importer with a sound clock restates it, under the time that the journal believed back then.
 */
import { DAY_MS } from '../../model/time.ts';
import { CLOCK_TOLERANCE_MS, isBehind, isFarAhead } from '../journal/clock.ts';
import { isLive } from '../journal/feed-record.ts';
import { restate } from '../journal/restate.ts';
import type { Services } from '../services.ts';
import { completeTask } from './complete-task.ts';

export async function redateFeeds(services: Services, signal: AbortSignal | undefined): Promise<void> {
  const { journal } = services;
  const view = await journal.read();
  const [clock, now] = [view.clock(), Date.now()];
  // This clock may itself be behind by the tolerance, and a sound feed may be a day ahead.
  const latestSound = now + CLOCK_TOLERANCE_MS + DAY_MS;
  if (view.state.newest <= latestSound || clock.time === 0 || isBehind(clock, now)) return;
  const ahead = (await view.keptFeeds()).filter(({ time }) => time > latestSound);
  for (const [at, record] of ahead.entries()) {
    const { fallbackTime } = record;
    if (fallbackTime === undefined || !isLive(record)) continue;
    // The journal believed no time yet, or the wrong clock's, so there is only a guess.
    const believed = fallbackTime < DAY_MS || isFarAhead(fallbackTime) ? now - CLOCK_TOLERANCE_MS : fallbackTime;
    // Several such feeds stay in the order in which they came.
    const { state } = await journal.commit((view) => restate(view, record.feed, { time: believed + at + 1 }));
    for (const { task, rebuilds } of state.open) if (rebuilds) await completeTask(services, task, { signal });
  }
}
