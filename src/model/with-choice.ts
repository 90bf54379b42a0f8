import type { ChoiceOptions } from './schemas/index.ts';

/** Merges the options of a question's choice into others: lists add up, and objects such as `map` merge key by key. */
export function withChoice<Options extends ChoiceOptions>(given: Options, choice: ChoiceOptions): Options {
  const merged = Object.entries(choice).map(([name, value]) => {
    const held = given[name as keyof ChoiceOptions];
    if (Array.isArray(value)) return [name, name === 'columns' ? value : [...new Set([held ?? [], value].flat())]];
    return [name, typeof value === 'object' ? { ...(held as object), ...value } : (value ?? held)];
  });
  return { ...given, ...Object.fromEntries(merged) };
}
