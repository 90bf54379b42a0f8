import type { Figure } from './report/figure.ts';
import type { Column } from './report/table.ts';
import type { Rig, StoreId } from './rig.ts';

/** Every file in `suites/` exports one as `suite`, and is found by its name. */
export interface Suite {
  title: string;
  stores: readonly StoreId[];
  /** Gives the same figures, in the same order, on each store. It throws where a result is wrong. */
  measure(rig: Rig): Promise<Figure[]>;
  chart?: { file: string; description: string; draw(columns: Column[]): string };
}

export const SQL_STORES: readonly StoreId[] = ['sqlite', 'postgres', 'mysql'];
