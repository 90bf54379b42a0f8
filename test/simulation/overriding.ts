import type { Store } from '../../src/stores/store.ts';

/** The store with some of its members replaced. */
export function overriding(store: Store, overrides: Partial<Store>): Store {
  return new Proxy(store, {
    get(_, name: keyof Store) {
      if (name in overrides) return overrides[name];
      const member = store[name];
      return typeof member === 'function' ? member.bind(store) : member;
    },
  });
}
