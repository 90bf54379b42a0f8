/** A copy of plain data without some keys, at any depth. */
export function without<T>(keys: readonly string[], data: T): T {
  return JSON.parse(JSON.stringify(data, (key, value) => (keys.includes(key) ? undefined : value)));
}
