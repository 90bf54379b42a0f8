/** How Partline's own files, exports and rejected rows, are told from a supplier's. */

/** Columns and keys with this prefix are for people to read, and are not imported. */
export const OWN_PREFIX = 'partline_';

/** In an export, a link cell is exactly one number, and an attribute's header can be mistaken for no field. */
export const EXPORT_MARK = `${OWN_PREFIX}id`;
export const ATTRIBUTE_PREFIX = 'attribute:';

export function isOwnColumn(header: string): boolean {
  return header.toLowerCase().startsWith(OWN_PREFIX);
}
