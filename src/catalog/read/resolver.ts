import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import { quantityFault } from '../../model/limits.ts';
import { Ledger } from '../../model/supply/ledger.ts';
import { planSupply } from '../../model/supply/plan.ts';
import { dayAt } from '../../model/time.ts';
import type { Services } from '../services.ts';
import type { Ask, Resolution, ResolveOptions } from '../types.ts';
import { loadChains, resolveIn } from './resolve.ts';

const SKUS_AT_ONCE = 500;

/** One answer for each line, in order. The lines are one order: stock that an earlier line takes is gone. */
export async function resolveLines(
  services: Services,
  lines: readonly (string | Ask)[],
  options: ResolveOptions,
): Promise<Resolution[]> {
  const day = dayAt(options.at);
  const warehouse = options.warehouse === undefined ? undefined : keyOf(options.warehouse);
  const asks = lines.map((line) => askOf(typeof line === 'string' ? { sku: line } : line, options));
  const ledger = new Ledger(warehouse);
  const resolutions: Resolution[] = [];
  for (let start = 0; start < asks.length; start += SKUS_AT_ONCE) {
    throwIfAborted(options.signal);
    const some = asks.slice(start, start + SKUS_AT_ONCE);
    const chains = await loadChains(
      services.store,
      some.map(({ sku }) => sku),
      day,
    );
    for (const { sku, quantity } of some) {
      const resolution = await resolveIn(services, chains, sku);
      if (warehouse !== undefined)
        resolution.available = resolution.available.filter((line) => keyOf(line.warehouse) === warehouse);
      if (quantity !== undefined) {
        const node = chains.node(keyOf(sku));
        const plan = node && resolution.state !== 'unknown' ? planSupply(chains, node, quantity, ledger) : null;
        Object.assign(
          resolution,
          { quantity },
          plan ?? { supply: [], short: [{ sku: resolution.sku, quantity, noReplacement: true }] },
        );
      }
      resolutions.push(resolution);
    }
  }
  return resolutions;
}

function askOf({ sku, quantity: own }: Ask, options: ResolveOptions): Ask {
  const quantity = own ?? options.quantity;
  const fault = quantity === undefined ? null : quantityFault(quantity);
  if (fault) throw new PartlineError('INVALID_OPTION', fault);
  return { sku, quantity };
}
