/** What the calls give that look after a catalog. Those that the HTTP API lacks need no more than a type. */
import { z } from 'zod';

export const Settings = z
  .object({
    keep: z.string(),
    rates: z.record(z.string(), z.string()).optional().describe('Currency to worth, where any is set.'),
  })
  .meta({ id: 'Settings' });
export type Settings = z.infer<typeof Settings>;

const TASK_KINDS = ['unfinished', 'undoing', 'rank', 'removal'] as const;

const Concern = z.object({
  kind: z.enum([
    'held',
    ...TASK_KINDS,
    'failed',
    'rejected',
    'ahead',
    'overdue',
    'owner',
    'unranked',
    'ending',
    'waiting',
    'stuck',
  ]),
  source: z.string(),
  feed: z.int().nullable().describe("For `overdue`, the source's newest. `null` where it is about no feed."),
  file: z.string().optional().describe('The name of the file in the inbox that it is about.'),
  since: z.string().describe('When it began; for `overdue`, the time from which the wait counts.'),
  message: z.string(),
  wayOut: z.string(),
});
export type Concern = z.infer<typeof Concern>;

const RunningTask = Concern.omit({ wayOut: true }).extend({ kind: z.enum(TASK_KINDS) });
export type RunningTask = z.infer<typeof RunningTask>;

export const CatalogStatus = z
  .object({
    ok: z.boolean().describe('There are no concerns.'),
    concerns: z.array(Concern),
    running: z.array(RunningTask).optional().describe('Only while a living process is at work. It needs nobody.'),
  })
  .meta({ id: 'CatalogStatus' });
export type CatalogStatus = z.infer<typeof CatalogStatus>;

export const ArchiveReport = z.object({
  archived: z.int(),
  before: z.string(),
  dryRun: z.boolean(),
  sample: z.array(z.string()).describe('The first 10.'),
});
export type ArchiveReport = z.infer<typeof ArchiveReport>;

export const RestoreReport = z.object({ restored: z.array(z.string()), notArchived: z.array(z.string()) });
export type RestoreReport = z.infer<typeof RestoreReport>;

export interface MigrationProgress {
  /** `reading` gathers what each source has said; `checking` brings the indexes in line. */
  phase: 'reading' | 'checking';
  /** SKUs that have been read so far. `checking` goes through them twice, and counts each round from the start. */
  skus: number;
}

export interface Stats {
  /** Active and discontinued ones. */
  products: number;
  active: number;
  discontinued: number;
  archived: number;
  mentioned: number;
  links: number;
  categories: number;
  types: number;
  warehouses: number;
  sources: number;
  feeds: number;
  /** Only on a store that is billed by use. */
  cost?: Cost;
}

/** An estimate for one month, in the currency of the prices, from measured counts. Lookups are not in it. */
export interface Cost {
  storagePrice: number;
  requestPrice: number;
  entities: number;
  bytes: number;
  /** Made by the imports of the last 30 days. */
  importRequests: number;
  storage: number;
  imports: number;
  monthly: number;
}

export interface Damage {
  /** The SKU's key. */
  sku: string;
  message: string;
  repaired: boolean;
}

export interface CheckReport {
  /** No damage is left. */
  ok: boolean;
  checked: number;
  /** SKUs that were not compared with their feeds, because an unfinished task has yet to write them. */
  pending: number;
  damaged: number;
  repaired: number;
  /** The first 100. */
  damage: Damage[];
  /** Feeds to run again. They are no damage. */
  unfinishedFeeds: number[];
}

export interface CopyReport {
  /** The other store, without secrets. */
  to: string;
  products: number;
  feeds: number;
  sequences: number;
}
