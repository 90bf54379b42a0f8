import type { SourceKind } from '../../src/model/schemas/index.ts';

/** What people have decided beside the feeds, as it stands in the end. */
export interface Decisions {
  ranks?: Record<string, number>;
  kinds?: Record<string, SourceKind | null>;
  /** At most one for each field of a SKU. */
  corrections?: readonly Correction[];
}

export interface Correction {
  sku: string;
  /** A field's name, `successor` or `attribute:<name>`. */
  field: string;
  /** As it is typed. */
  value: string;
  /** Of a price: the one that showed when it was set. */
  currency?: string | null | undefined;
}
