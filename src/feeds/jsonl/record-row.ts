import { PartlineError } from '../../model/errors.ts';
import type { Columns, Place, RejectedRow, Row } from '../../model/row.ts';
import { addAttribute, addStock, buildRow, rejectRow } from '../build-row.ts';
import { type Cell, checkLabel, RowFault, UNSTORABLE_CAUSE } from '../cells/cell.ts';
import { POINT_IS_DECIMAL } from '../cells/decimal.ts';
import { isLinkRole } from '../columns/header-names.ts';
import { isObject, type JsonObject, jsonText, type ParsedLine } from './exact-json.ts';
import type { RecordShapes, Shape } from './record-shapes.ts';

const NO_COLUMNS: Columns = { sku: false, fields: [], attributes: [], stock: false, links: false };

export function rejectLine(cause: string, place: Place): RejectedRow {
  return { ...place, cause, sku: null, columns: NO_COLUMNS };
}

export function recordRow({ value, isStorable }: ParsedLine, shapes: RecordShapes, place: Place): Row | RejectedRow {
  if (!isObject(value)) return rejectLine('The record is not a JSON object.', place);
  const values = Object.values(value);
  let shape: Shape;
  try {
    shape = shapes.of(value, values, place);
  } catch (error) {
    if (!(error instanceof PartlineError)) throw error;
    return rejectLine(error.message.slice(`${place.file}:${place.line}: `.length), place);
  }
  const { plan } = shape;
  try {
    if (!isStorable) throw new RowFault(UNSTORABLE_CAUSE);
    const cells = values.map((cell, at) => cellOf(cell, plan.reading[at]?.field ?? 'ignored'));
    const row = buildRow(cells, plan, place.file, place.line);
    if (row.sku !== null) addObjects(row, value, shape);
    return row;
  } catch (fault) {
    const sku = values[plan.sku];
    const cells: Cell[] = [];
    if (isScalar(sku)) cells[plan.sku] = isStorable ? jsonText(sku) : String(sku);
    return rejectRow(fault, cells, plan, place.file, place.line);
  }
}

function isScalar(value: unknown): boolean {
  return typeof value === 'string' || typeof value === 'number';
}

function cellOf(value: unknown, field: string): Cell {
  if (isScalar(value) || value === null || field === 'attribute') return jsonText(value);
  if (field === 'ignored' || field === 'stock') return undefined;
  if (field === 'status' && typeof value === 'boolean') return String(value);
  if (Array.isArray(value) && value.every((member) => isScalar(member) || member === null)) {
    const texts = value.map((member) => jsonText(member) ?? '');
    if (isLinkRole(field)) return texts;
    if (field === 'category') return texts.join(', ');
  }
  throw new RowFault(`The ${field} must be text or a number${isLinkRole(field) ? ', or a list of them' : ''}.`);
}

function addObjects(row: Row, record: JsonObject, { stockKey, attributesKey }: Shape): void {
  for (const [warehouse, quantity] of entriesAt(record, stockKey)) {
    addStock(row, warehouse, jsonText(quantity), POINT_IS_DECIMAL);
  }
  for (const [name, value] of entriesAt(record, attributesKey)) {
    if (name.trim() === '') throw new RowFault('An attribute has no name.');
    addAttribute(row, checkLabel(name.trim(), 'attribute name'), jsonText(value));
  }
}

function entriesAt(record: JsonObject, key: string | undefined): [string, unknown][] {
  const value = key === undefined ? undefined : record[key];
  return isObject(value) ? Object.entries(value) : [];
}
