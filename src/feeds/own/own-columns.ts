/** How Partline's own files, exports and rejected rows, are told from a supplier's. */
import { headerKey } from '../columns/header-names.ts';

/** Columns and keys with this prefix are not imported. */
export const OWN_PREFIX = 'partline_';

/** In an export, a link cell is exactly one number, and an attribute's header can be mistaken for no field. */
export const EXPORT_MARK = `${OWN_PREFIX}id`;
export const ATTRIBUTE_PREFIX = 'attribute:';

export const LINE_COLUMN = `${OWN_PREFIX}line`;
export const CAUSE_COLUMN = `${OWN_PREFIX}cause`;
export const FEED_COLUMN = `${OWN_PREFIX}feed`;
/** Any one of them marks a rejects file. */
export const REJECTS_COLUMNS = [LINE_COLUMN, CAUSE_COLUMN, FEED_COLUMN];
const REJECTS_KEYS = REJECTS_COLUMNS.map(headerKey);

export function isRejectsColumn(header: string): boolean {
  return REJECTS_KEYS.includes(headerKey(header));
}

export function isOwnColumn(header: string): boolean {
  return header.toLowerCase().startsWith(OWN_PREFIX) || isRejectsColumn(header);
}
