import type { Figure } from './report/figure.ts';
import type { Column } from './report/table.ts';
import type { Rig, Settings, StoreId } from './rig.ts';

/** Every file in `suites/` exports one as `suite`, and is found by its name. */
export interface Suite {
  title: string;
  stores: readonly StoreId[];
  /** Gives the same figures, in the same order, on each store. It throws where a result is wrong. */
  measure(rig: Rig): Promise<Figure[]>;
  /** The options that its figures depend on, as the page shows them. `--runs` unless given. */
  optionsOf?(settings: Settings): string[];
  /** Its sentence in the README. */
  headline?(columns: Column[]): string;
  chart?: { file: string; description: string; draw(columns: Column[]): string };
}

export const SQL_STORES: readonly StoreId[] = ['sqlite', 'postgres', 'mysql'];
