import type { Row } from '../../model/row.ts';
import { type Cell, RowFault } from '../cells/cell.ts';
import { readTerms, type TermStyles } from '../cells/link-terms.ts';
import { addLink } from '../cells/links.ts';
import { readSku } from '../cells/part-number.ts';
import { isObject, type JsonObject, jsonText } from './exact-json.ts';

/** A list of other things under the same key, such as web addresses, stays an attribute. */
export function isLinkList(key: string | undefined, value: unknown): value is unknown[] {
  if (key !== 'links' || !Array.isArray(value)) return false;
  return value.length === 0 || value.some((link) => isObject(link) && 'successor' in link);
}

/** The record's outgoing links, each with terms of its own. */
export function addLinkList(row: Row, sku: string, links: readonly unknown[], styles: TermStyles): void {
  for (const link of links) {
    const successor = isObject(link) ? readSku(cellAt(link, 'successor')) : null;
    if (successor === null) throw new RowFault('Each member of links must be an object with a successor.');
    addLink(
      row,
      sku,
      successor,
      readTerms((role) => cellAt(link as JsonObject, role), styles),
    );
  }
}

function cellAt(link: JsonObject, key: string): Cell {
  const value = link[key];
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'object') throw new RowFault(`The ${key} of a link must be a single value.`);
  return jsonText(value);
}
