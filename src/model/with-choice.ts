import type { ChoiceOptions } from './schemas/index.ts';

/** Merges the options of a question's choice into others: lists add up, and objects such as `map` merge key by key. */
export function withChoice<Options extends ChoiceOptions>(given: Options, choice: ChoiceOptions): Options {
  const merged = Object.entries(choice).map(([name, value]) => {
    const held = given[name as keyof ChoiceOptions];
    if (name === 'kind') return [name, withKinds(given.kind, choice.kind)];
    if (Array.isArray(value)) return [name, name === 'columns' ? value : [...new Set([held ?? [], value].flat())]];
    return [name, typeof value === 'object' ? { ...(held as object), ...value } : (value ?? held)];
  });
  return { ...given, ...Object.fromEntries(merged) };
}

/** A source has one kind, so the later word on it replaces the earlier. */
function withKinds(earlier: ChoiceOptions['kind'] = [], later: ChoiceOptions['kind'] = []): string[] {
  const sourceOf = (said: string): string => said.slice(0, said.lastIndexOf('=') + 1).toLowerCase();
  const named = new Set([later].flat().map(sourceOf));
  return [[earlier].flat().filter((said) => !named.has(sourceOf(said))), later].flat();
}
