/** Which text a catalog accepts. */

const UNSTORABLE = /[\0\p{Surrogate}]/gu;
const UNPRINTABLE = /[\p{Cc}\p{Surrogate}]/u;

/** Some stores cannot keep NUL or half a surrogate pair, so no store is given them. */
export function isStorable(text: string): boolean {
  return text.search(UNSTORABLE) < 0;
}

export function replaceUnstorable(text: string, replacement: string): string {
  return text.replace(UNSTORABLE, replacement);
}

/** The rule for names, such as a source's: storable, and without line breaks or other control characters. */
export function isPrintable(text: string): boolean {
  return !UNPRINTABLE.test(text);
}
