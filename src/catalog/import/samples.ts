import type { Item } from '../../model/item.ts';
import { FIELDS } from '../../model/row.ts';
import type { View } from '../../model/view.ts';
import type { SampleChange } from '../types.ts';

const OF_A_KIND = 5;
const VALUE_LENGTH = 200;

/** The first few changes of each kind, so that a person can see what an import does. */
export class Samples {
  readonly #changes: Record<SampleChange['kind'], SampleChange[]> = {
    created: [],
    updated: [],
    linked: [],
    delisted: [],
  };

  add(before: Item, after: Item, kind: SampleChange['kind'] = kindOf(before.view, after.view)): void {
    const kept = this.#changes[kind];
    if (kept.length >= OF_A_KIND) return;
    const [old, now] = [valuesOf(before.view), valuesOf(after.view)];
    const fields = [...new Set([...now.keys(), ...old.keys()])]
      .filter((field) => old.get(field) !== now.get(field))
      .map((field) => ({ field, from: shortened(old.get(field)), to: shortened(now.get(field)) }));
    kept.push({ kind, sku: after.view.sku ?? after.key, fields });
  }

  all(): SampleChange[] {
    return Object.values(this.#changes).flat();
  }
}

function kindOf(before: View, after: View): SampleChange['kind'] {
  if (!after.isProduct) return 'linked';
  return before.isProduct ? 'updated' : 'created';
}

function valuesOf(view: View): Map<string, string> {
  const values = new Map<string, string>();
  for (const field of view.isProduct ? FIELDS : []) if (view[field] !== null) values.set(field, view[field]);
  if (view.isArchived) values.set('status', 'archived');
  if (view.links.length > 0) values.set('successors', view.links.map(({ sku }) => sku).join(', '));
  for (const { name, value } of view.stock) values.set(`stock:${name}`, String(value));
  for (const { name, value } of view.attributes) values.set(`attribute:${name}`, value);
  return values;
}

function shortened(value: string | undefined): string | null {
  return value && value.length > VALUE_LENGTH ? `${value.slice(0, VALUE_LENGTH)}…` : (value ?? null);
}
