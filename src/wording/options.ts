/** A message or cause that has an `option`, with each option under the name that the reader knows it by. */
export function nameOptions(message: string, option: string | undefined, nameOf: (option: string) => string): string {
  // Quoted text is the user's own.
  const optionOrQuote = /"(?:[^"\\]|\\.)*"|`(\w+)`/g;
  return option ? message.replace(optionOrQuote, (quoted, name?: string) => (name ? nameOf(name) : quoted)) : message;
}
