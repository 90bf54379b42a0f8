/** What the command line's and the page's import reports both say. */
import type { FileReading, ImportReport } from '../model/schemas/index.ts';
import { countOf, formatNumber, formatPrice, listOf } from './values.ts';

type ReadProduct = NonNullable<FileReading['products']>[number];

export function notesOnColumns({ files }: ImportReport): string[] {
  return files.flatMap(({ file, isHeaderless, withoutLink }) => [
    ...(isHeaderless ? [`${file} has no header, so its columns were told by their values. Check them.`] : []),
    ...(withoutLink ? [`Skipped in ${file}: ${countOf(withoutLink, 'row')} with only one part, and so no link.`] : []),
  ]);
}

/** "20 rows: 18 with a price, 0 with stock, 2 with a link". */
export function describeYield({ rows, priced, stocked, linked }: NonNullable<FileReading['counts']>): string {
  const [prices, stock, links] = [priced, stocked, linked].map(formatNumber);
  return `${countOf(rows, 'row')}: ${prices} with a price, ${stock} with stock, ${links} with a link`;
}

/** The columns of a table that shows products as a file gave them. */
export const PRODUCT_COLUMNS: { title: string; cell(product: ReadProduct): string | null }[] = [
  { title: 'SKU', cell: ({ sku }) => sku },
  { title: 'Name', cell: ({ name }) => name },
  { title: 'Price', cell: formatPrice },
  {
    title: 'Stock',
    cell: ({ stock }) => listOf(Object.entries(stock).map(([place, count]) => `${formatNumber(count)} in ${place}`)),
  },
  { title: 'Replaced by', cell: ({ successors }) => listOf(successors) },
];

export function notesOnSource({ source, similarSources, savedOptions, held }: ImportReport): string[] {
  const saved = {
    saved: `${held ? 'If it goes in, these' : 'These'} reading options are saved for the files of ${source} that have this header.`,
    used: `It was read with the options that are saved for ${source}.`,
    'other-header': `The options that are saved for ${source} are for another header, so they were not used.`,
  };
  return [
    ...(savedOptions ? [saved[savedOptions]] : []),
    ...(similarSources.length > 0 ? [`${source} is a new source. Did you mean ${listOf(similarSources, 'or')}?`] : []),
  ];
}
