/** What the command line's and the page's import reports both say. */
import type { ImportReport } from '../model/schemas/index.ts';
import { countOf, listOf } from './values.ts';

/** `optionFor` says how the reader would map the column. */
export function notesOnColumns(
  { files }: ImportReport,
  optionFor: (field: string, column: string) => string,
): string[] {
  return files.flatMap(({ file, guesses = [], suggestions = [], isHeaderless, withoutLink }) => [
    ...(isHeaderless ? [`${file} has no header, so its columns were told by their values. Check them.`] : []),
    ...guesses.map(
      ({ field, column }) =>
        `In ${file}, "${column}" was read as the ${nameOf(field)}, which is a guess. If another column is that, ${optionFor(field, 'COLUMN')}.`,
    ),
    ...suggestions.map(
      ({ field, column }) =>
        `In ${file}, "${column}" looks like the ${nameOf(field)}, but is not read as that. If it is, ${optionFor(field, column)}.`,
    ),
    ...(withoutLink ? [`Skipped in ${file}: ${countOf(withoutLink, 'row')} with only one part, and so no link.`] : []),
  ]);
}

function nameOf(field: string): string {
  return field === 'sku' ? 'SKU' : field.replace(/^stock:/, 'stock in ');
}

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
