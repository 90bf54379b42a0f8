/** Shared, so that the many lists that stay empty cost nothing. */
export const NONE: readonly never[] = [];

/**
 * `push`, for the lists of a row. Most of them get one member, and V8 answers a first `push` with room for 17, which
 * was a quarter of all that an import allocated. Use the result: it may be another array.
 */
export function appended<T>(list: T[] | null, member: T): T[] {
  if (list === null || list.length === 0) return [member];
  list.push(member);
  return list;
}
