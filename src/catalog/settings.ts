/** The catalog's settings, which the journal holds. */
import { compareDecimals } from '../model/decimals.ts';
import { invalidOption } from '../model/errors.ts';
import type { Settings, SettingsOptions } from '../model/schemas/index.ts';
import type { Services } from './services.ts';
import { parseKeepTime, setKeepTime } from './tasks/expiry.ts';

interface SettingsChange {
  keep: string | undefined;
  /** A blank worth takes the rate away. */
  rates: [currency: string, worth: string][];
}

/** `null` where nothing is to change. */
export function settingsChangeIn({ keep, rate = {} }: SettingsOptions): SettingsChange | null {
  const rates = Object.entries(rate).map(parseRate);
  if (keep === undefined && rates.length === 0) return null;
  return { keep: keep === undefined ? undefined : parseKeepTime(keep), rates };
}

export async function settings(services: Services, change: SettingsChange | null): Promise<Settings> {
  const { journal } = services;
  if (change?.keep !== undefined) await setKeepTime(services, change.keep);
  if (change?.rates.length) {
    await journal.commit(({ state }) => {
      const all = new Map([...Object.entries(state.rates ?? {}), ...change.rates]);
      const kept = [...all].filter(([, worth]) => worth !== '').sort();
      return { state: { ...state, rates: kept.length > 0 ? Object.fromEntries(kept) : undefined }, amendments: [] };
    });
  }
  const { keep, rates } = (await journal.read()).state;
  return { keep, ...(rates && { rates }) };
}

function parseRate([currency, given]: [string, string]): [currency: string, worth: string] {
  const [code, worth] = [currency.trim().toUpperCase(), given.trim()];
  const isWorth = /^\d{1,12}(\.\d{1,10})?$/.test(worth) && compareDecimals(worth, '0') > 0;
  if (/^[A-Z]{3}$/.test(code) && (isWorth || worth === '')) return [code, worth];
  throw invalidOption(
    'rate',
    `A rate is a currency's code and a number above 0, such as PLN=0.23; not "${currency}=${given}".`,
  );
}
