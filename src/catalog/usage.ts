import type { Usage } from '../model/schemas/index.ts';
import type { Store } from '../stores/store.ts';

/** Starts counting. The function gives what the store has been asked since, or `null` where that costs nothing. */
export function startMeter({ meter }: Pick<Store, 'meter'>): () => Usage | null {
  const start = meter?.usage();
  return () => {
    if (!meter || !start) return null;
    const now = meter.usage();
    for (const name of Object.keys(now) as (keyof Usage)[]) now[name] -= start[name];
    return now;
  };
}
