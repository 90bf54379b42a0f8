import { onTestFinished, vi } from 'vitest';

export const HOUR = 3_600_000;

/** Holds `Date` still at a time, until it is set again or the test ends. Timers stay real, as the drivers need. */
export function setClock(time: string | number): void {
  if (!vi.isFakeTimers()) {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
  }
  vi.setSystemTime(time);
}
