/** A message or cause that has an `option`, with each option under the name that the reader knows it by. */
export function nameOptions(message: string, option: string | undefined, nameOf: (option: string) => string): string {
  // Quoted text is the user's own.
  const optionOrQuote = /"(?:[^"\\]|\\.)*"|`(\w+)`/g;
  return option ? message.replace(optionOrQuote, (quoted, name?: string) => (name ? nameOf(name) : quoted)) : message;
}

/** The field and the text of a cell that only `value` can explain, from the cause of its rejection. */
export function unknownWordIn(cause: string): { field: string; text: string } | undefined {
  const [, quoted, field] = /("(?:[^"\\]|\\.)*").* `value` (\w+):TEXT=/.exec(cause) ?? [];
  return quoted && field ? { field, text: JSON.parse(quoted) } : undefined;
}
