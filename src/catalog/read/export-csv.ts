import { ExportTable } from '../../feeds/own/export-table.ts';
import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import { compareKeys } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Day } from '../../model/rows/row.ts';
import type { ExportOptions } from '../../model/schemas/index.ts';
import type { Services } from '../services.ts';
import { exportedAmong, walkExport } from './export.ts';

/** Each attribute takes a column, and a spreadsheet has only 16,384 of them. */
const MOST_ATTRIBUTES = 16_000;

/** Reads the catalog twice, since the header names every attribute. */
export async function* exportCsv(services: Services, day: Day, options: ExportOptions): AsyncIterable<string> {
  const attributes = await attributeNames(services, options);
  const table = new ExportTable([...attributes].sort(compareKeys));
  yield table.header();
  for await (const page of walkExport(services, day, options)) {
    for (const [{ item, node, chains }, product] of page) {
      if (product?.view.attributes.some(({ name }) => !attributes.has(name))) {
        throw new PartlineError('CONTENTION', 'An import added an attribute that the header lacks; export again.');
      }
      yield product
        ? table.product(
            product,
            day,
            chains.meetsCollision(node) ? [] : chains.spell(chains.current(node, LIMITS.exportedAnswers), node),
            chains.statedLinks(node),
          )
        : table.linksOnly(item, chains.statedLinks(node));
    }
  }
}

async function attributeNames(services: Services, options: ExportOptions): Promise<Set<string>> {
  const names = new Set<string>();
  for await (const page of services.store.scan()) {
    throwIfAborted(options.signal);
    for (const { view } of (await exportedAmong(services, page, options)).values()) {
      for (const { name } of view.attributes) names.add(name);
    }
    if (names.size > MOST_ATTRIBUTES) {
      throw new PartlineError(
        'LIMIT_EXCEEDED',
        `A table holds at most ${MOST_ATTRIBUTES} attributes; export JSON Lines.`,
      );
    }
  }
  return names;
}
