import type { Place } from '../../model/row.ts';
import { POINT_IS_DECIMAL } from '../cells/decimal.ts';
import { isFlag } from '../columns/assign-roles.ts';
import { type ColumnPlan, planColumns } from '../columns/column-plan.ts';
import { headerKey, isLinkRole, knownHeader } from '../columns/header-names.ts';
import type { ReadingOptions } from '../feed.ts';
import { isObject, type JsonObject } from './exact-json.ts';

/** How records with the same keys are read. */
export interface Shape {
  plan: ColumnPlan;
  /** The keys that hold an object of warehouses, and one of attributes. */
  stockKey: string | undefined;
  attributesKey: string | undefined;
}

const EXPORT_KEYS = ['sku', 'id', 'status', 'archived', 'stock', 'attributes'];
/** An export's answers are computed, not stated, so they are not read back. */
const COMPUTED_KEYS = ['id', 'archived', 'successors', 'current', 'latest'];
const CACHED_SHAPES = 1000;

/** Plans each list of keys once, so that records which share their keys share their `Columns`. */
export class RecordShapes {
  readonly #options: ReadingOptions;
  readonly #shapes = new Map<string, Shape>();
  #lastKeys: string[] = [];
  #lastSignature = '[]';

  constructor(options: ReadingOptions) {
    this.#options = options;
  }

  of(record: JsonObject, values: readonly unknown[], place: Place): Shape {
    const keys = Object.keys(record);
    if (keys.length !== this.#lastKeys.length || keys.some((key, at) => key !== this.#lastKeys[at])) {
      this.#lastKeys = keys;
      this.#lastSignature = JSON.stringify(keys);
    }
    // Objects and flags change what a key means.
    let signature = this.#lastSignature;
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      if (isObject(value)) signature += `{${at}`;
      else if (flagText(value) !== '') signature += `?${at}${value}`;
    }
    let shape = this.#shapes.get(signature);
    if (shape === undefined) {
      if (this.#shapes.size >= CACHED_SHAPES) this.#shapes.clear();
      shape = planShape(record, this.#options, place);
      this.#shapes.set(signature, shape);
    }
    return shape;
  }
}

function flagText(value: unknown): string {
  if (typeof value === 'boolean') return String(value);
  return typeof value === 'string' && value.length <= 5 && isFlag(value) ? value : '';
}

function planShape(record: JsonObject, options: ReadingOptions, place: Place): Shape {
  const keys = Object.keys(record);
  const isExport = EXPORT_KEYS.every((key) => keys.includes(key));
  const stockKey = keys.find((key) => isObject(record[key]) && knownHeader(key)?.role === 'quantity');
  const attributesKey = keys.find(
    (key) => headerKey(key) === 'attributes' && (isObject(record[key]) || record[key] === null),
  );
  const isApart = (key: string): boolean =>
    key === stockKey || key === attributesKey || (isExport && COMPUTED_KEYS.includes(key));
  const headers = keys.map((key) => (isApart(key) ? '' : key.trim()));
  const flags = keys.map((key) => (isLinkRole(knownHeader(key)?.role) ? flagText(record[key]) : ''));
  const plan = planColumns({ headers, rows: [flags] }, POINT_IS_DECIMAL, options, place);

  const { sku, stock, attributes } = plan.columns;
  if (sku) {
    plan.columns = {
      ...plan.columns,
      stock: stock || stockKey !== undefined,
      attributes: attributesKey === undefined ? attributes : 'all',
    };
  }
  plan.reading = plan.reading.map(({ field }, at) => {
    const column = keys[at] ?? '';
    if (sku && column === stockKey) return { column, field: 'stock' };
    return { column, field: sku && column === attributesKey ? 'attribute' : field };
  });
  return { plan, stockKey, attributesKey };
}
