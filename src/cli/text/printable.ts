/** Characters that a terminal would act on rather than show: controls, line separators, and changes of writing direction. */
const OBEYED = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Escapes such characters as JSON would. */
export function printable(text: string): string {
  return text.replace(
    OBEYED,
    (found) => SHORT_ESCAPES[found] ?? `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** `JSON.stringify` alone leaves all but the ASCII controls raw. The escapes parse back to the same value. */
export function printableJson(value: unknown): string {
  return printable(JSON.stringify(value));
}
