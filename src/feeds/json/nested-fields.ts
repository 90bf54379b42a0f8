/** Gives the fields within a record's objects names of their own, such as `Migration.To`. */
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { claimedRoles, namedColumns } from '../columns/assign-roles.ts';
import { isFlag } from '../columns/cell-evidence.ts';
import { columnFinder, headerKey, isLinkRole, knownHeader, type Role } from '../columns/header-names.ts';
import { isObject, type JsonObject } from './exact-json.ts';

export interface NestedField {
  role: Role;
  path: string;
  keys: readonly string[];
}

/** The objects whose keys speak of the part itself, and what they may say. A `supplier` has a name of its own. */
const GROUPS: [key: RegExp, roles: RegExp][] = [
  [/^(?:artikel|stammdaten|node|fields|properties|details)$/, /./],
  [/^(?:general|basic|main|master|product|item|part|article)(?:info|information|data|details)?$/, /./],
  [/^(?:price|prices|pricing|preis|preise)$/, /price|currency|min_quantity|discount|vat|order/],
  [/^(?:stock|inventory|availability|bestand)$/, /^(?:quantity|warehouse|lead_days)$/],
  [/^(?:lifecycle|supersession)$/, /^(?:status|successor|predecessor|chain)$/],
  [/^identifiers$/, /^(?:sku|ean|mpn|oe)$/],
];
/** Where a field is an object, the key that holds the field itself. */
const OWN_VALUES: [role: RegExp, key: RegExp][] = [
  [/^price$/, /^(?:value|amount)$/],
  [/^quantity$/, /^(?:value|amount|available)$/],
  [/^(?:category|brand|warehouse)$/, /^name$/],
];
const PRICE_BASIS = /^(?:per|divisor|scale|exponent|priceper|priceunit|preiseinheit)$/;
const RECOGNISED_DEPTH = 3;
const OFFERED_DEPTH = 5;
const CACHED = 1000;

export class NestedFields {
  readonly #options: ReadingOptions;
  readonly #named: string[];
  readonly #paths: string[];
  readonly #recognised = new Map<string, NestedField[]>();

  constructor(options: ReadingOptions) {
    this.#options = options;
    this.#named = namedColumns(options).map(([, column]) => column);
    this.#paths = this.#named.filter((column) => column.includes('.'));
  }

  /** The record, with one more key for each nested field that an option names or that is recognised. */
  widen(record: JsonObject): JsonObject {
    const added: [string, unknown][] = [];
    for (const path of this.#paths) {
      const value = Object.hasOwn(record, path) ? undefined : valueWithin(record, path.split('.'), true);
      if (value !== undefined) added.push([path, value]);
    }
    for (const { path, keys } of this.recognisedIn(record)) {
      added.push([path, keys.reduce((object, key) => object[key] as JsonObject, record)]);
    }
    return added.length === 0 ? record : { ...record, ...Object.fromEntries(added) };
  }

  /** Those whose role neither an option nor a key at the top has taken. */
  recognisedIn(record: JsonObject): NestedField[] {
    if (!Object.values(record).some(isObject) || isExport(record)) return [];
    const outline = outlineOf(record, RECOGNISED_DEPTH);
    let fields = this.#recognised.get(outline);
    if (fields === undefined) {
      if (this.#recognised.size >= CACHED) this.#recognised.clear();
      fields = this.#recognise(record);
      this.#recognised.set(outline, fields);
    }
    return fields;
  }

  #recognise(record: JsonObject): NestedField[] {
    const { map = {}, extract = {} } = this.#options;
    const findNamed = columnFinder(this.#named);
    const isOpen = (name: string): boolean => findNamed(name) < 0;
    const groups = Object.keys(record).filter((key) => isObject(record[key]) && isOpen(key));
    const found = groups.map((key) => fieldsIn(record[key] as JsonObject, [key]));
    const paths = new Set(found.flat().map(({ path }) => path));
    const headers = Object.keys(record).filter((key) => !isObject(record[key]) && !paths.has(key));
    const taken = new Set([
      ...claimedRoles({ headers, rows: [] }, this.#options),
      ...Object.keys({ ...map, ...extract }),
    ]);
    // Beside the record's own number, an object with another is a second product, such as its parent.
    const isOther = (fields: NestedField[]): boolean =>
      fields.some(({ role }) => role === 'sku') &&
      taken.has('sku') &&
      !headerKey(map.sku ?? '').startsWith(headerKey(fields[0]?.keys[0] ?? ''));
    return found
      .flatMap((fields) => (isOther(fields) ? [] : fields))
      .filter(({ role, path }) => !taken.has(role) && isOpen(path));
  }
}

export function isExport(record: JsonObject): boolean {
  return ['archived', 'sku', 'id', 'status', 'stock', 'attributes'].every((key) => Object.hasOwn(record, key));
}

/** The names of the fields within a value, for a person to choose from. */
export function pathsWithin(value: unknown, path: string, depth = OFFERED_DEPTH): string[] {
  const object = Array.isArray(value) ? value[0] : value;
  if (!isObject(object) || depth === 0) return depth === OFFERED_DEPTH ? [] : [path];
  return Object.entries(object).flatMap(([key, member]) => pathsWithin(member, `${path}.${key}`, depth - 1));
}

function fieldsIn(object: JsonObject, parents: readonly string[]): NestedField[] {
  const parent = parents.at(-1) as string;
  const parentRole = knownHeader(parent)?.role;
  const allowed = GROUPS.find(([key]) => key.test(headerKey(parent)))?.[1];
  const ownValue = OWN_VALUES.find(([role]) => role.test(parentRole ?? ''))?.[1];
  const headers = Object.keys(object).filter((key) => !isObject(object[key]));
  const claimed = claimedRoles({ headers, rows: [] }, {});
  const roles = headers.map((key, at) => {
    const role = claimed[at];
    if (isLinkRole(role) && isFlagValue(object[key])) return undefined;
    if (isLinkRole(parentRole)) return role === 'sku' ? parentRole : undefined;
    if (ownValue?.test(headerKey(key))) return parentRole;
    if (parentRole === 'sku' && headerKey(key) === 'number') return parentRole;
    const isAllowed = allowed?.test(role ?? '') || (parentRole === 'price' && role === 'currency');
    return isAllowed ? role : undefined;
  });
  // Another key beside an amount may be a divisor, and one beside a successor a term of the link.
  const isAmount = roles.some((role, at) => role === 'price' && claimed[at] !== 'price');
  const isUnread = (key: string, at: number): boolean =>
    roles[at] === undefined &&
    (isAmount ||
      (roles.includes('price') && PRICE_BASIS.test(headerKey(key))) ||
      (isLinkRole(parentRole) && claimed[at] !== 'name' && headerKey(key) !== 'id'));
  if (headers.some(isUnread)) return [];
  // Without a count, the keys of `stock` are the names of warehouses.
  if (parentRole === 'quantity' && !headers.some((key) => /^(?:quantity|qty|menge|value|amount|available)$/i.test(key)))
    return [];

  const fields = headers.flatMap((key, at) => {
    const [role, keys] = [roles[at], [...parents, key]];
    return role ? { role, keys, path: keys.join('.') } : [];
  });
  if (!allowed?.test('name') || parents.length + 1 >= RECOGNISED_DEPTH) return fields;
  const deeper = Object.entries(object).flatMap(([key, member]) =>
    isObject(member) ? fieldsIn(member, [...parents, key]) : [],
  );
  return [...fields, ...deeper.filter(({ role }) => !roles.includes(role))];
}

export function isFlagValue(value: unknown): boolean {
  return typeof value === 'boolean' || (typeof value === 'string' && value.length <= 5 && isFlag(value));
}

/** All that recognition looks at. */
function outlineOf(object: JsonObject, depth: number): string {
  let outline = '';
  for (const key in object) {
    const value = object[key];
    outline += `${key}\0${isObject(value) ? `{${depth > 1 ? outlineOf(value, depth - 1) : ''}}` : isFlagValue(value) ? '?' : ''}\0`;
  }
  return outline;
}

/** A key may hold dots itself. A list gives the member that a number names, or else the values of all its members. */
function valueWithin(value: unknown, path: readonly string[], isTop = false): unknown {
  if (path.length === 0 || value === null) return value;
  if (Array.isArray(value)) {
    if (/^\d+$/.test(path[0] as string)) return valueWithin(value[Number(path[0])], path.slice(1));
    const found = value.flatMap((member) => (isObject(member) ? (valueWithin(member, path) ?? []) : []));
    return found.length > 1 ? found : (found[0] ?? '');
  }
  if (!isObject(value)) return undefined;
  const keys = Object.keys(value);
  const find = columnFinder(keys);
  for (let length = 1; length <= path.length - Number(isTop); length++) {
    const key = keys[find(path.slice(0, length).join('.'))];
    const found = key === undefined ? undefined : valueWithin(value[key], path.slice(length));
    if (found !== undefined) return found;
  }
  return undefined;
}
