import type { Catalog, Notifier } from '../index.ts';
import { text } from '../model/schemas/option-kinds.ts';

export const NOTIFY = text('url', 'post each new concern of `status` there, as JSON (default: $PARTLINE_NOTIFY)');

export function notifierFor(catalog: Catalog, url = process.env.PARTLINE_NOTIFY): Notifier | undefined {
  return url ? catalog.notifier(url) : undefined;
}
