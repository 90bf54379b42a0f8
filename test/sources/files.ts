import type { Catalog, ImportOptions } from '../../src/index.ts';
import { day } from '../support/dated-feed.ts';
import { fileOf } from '../support/files.ts';

/** Imports CSV, whose lines are parted by " / ", as of the nth day. */
export function send(catalog: Catalog, n: number, source: string, lines: string, options: ImportOptions = {}) {
  return catalog.import(fileOf(`${lines.replaceAll(' / ', '\n')}\n`), { source, asOf: day(n), ...options });
}

export const FULL = { full: true };
