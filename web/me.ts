/** Who is signed in, and what the server lets them do. */
import { mayCall, type Route } from '../src/http/roles.ts';
import { type Caller, get } from './api.ts';

export type { Route };

let role: Caller['role'] | null = null;

/** No view shows before this has answered. */
export async function loadMe(signal: AbortSignal): Promise<Caller> {
  const me = await get<Caller>('/api/me', {}, signal);
  role = me.role;
  return me;
}

/** A link or button shows only where this is true of the route that it leads to. */
export function may(route: Route): boolean {
  return mayCall(role, route);
}

/** A role that sees no supplier's price gets `null` for it, which must not be shown as "no price". */
export function seesPrices(): boolean {
  return may('GET /api/prices');
}
