import type { Status } from '../../model/schemas/index.ts';
import { headerKey } from '../columns/header-names.ts';
import { isBlankMark, quote, RowFault } from './cell.ts';

const SPELLINGS: Record<Status, string> = {
  active: `active, available, current, enabled, live, new, published, unlisted, in stock, out of stock, A, Y, yes, true, 1,
    aktiv, lieferbar, verfügbar, ja, aktywny, dostępny, tak`,
  discontinued: `discontinued, disc, inactive, obsolete, disabled, retired, archived, draft, deleted, superseded, superceded,
    replaced, end of life, EOL, NLA, no longer available, D, N, no, false, 0, inaktiv, ausgelaufen, eingestellt,
    abgekündigt, entfallen, ersetzt, nicht mehr lieferbar, nein, nieaktywny, wycofany, nie`,
};

const STATUSES = new Map<string, Status>(
  (['active', 'discontinued'] as const).flatMap((status) =>
    SPELLINGS[status].split(',').map((spelling) => [headerKey(spelling), status] as const),
  ),
);

export function readStatus(text: string): Status | undefined {
  if (isBlankMark(text)) return undefined;
  const status = STATUSES.get(text.toLowerCase()) ?? (/^-\d/.test(text) ? undefined : STATUSES.get(headerKey(text)));
  if (status === undefined) throw new RowFault(`The status ${quote(text)} is unknown; write active or discontinued.`);
  return status;
}
