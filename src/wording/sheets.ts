import type { FileReading } from '../model/schemas/index.ts';

const MOST_NAMED = 20;

/** Which sheets of a feed's workbooks were read, and which were not. Empty ones are no news by themselves. */
export function describeSheets(files: readonly FileReading[]): string[] {
  const read = files.flatMap(({ sheet }) => (sheet === undefined ? [] : `"${sheet}"`));
  const leftOut = files.flatMap(({ sheetsLeftOut = [] }) => sheetsLeftOut);
  if (read.length <= 1 && leftOut.every(({ why }) => why === 'empty')) return [];
  const others = leftOut.map(({ sheet, why }) => `"${sheet}" (${why})`);
  if (read.length === 0) return [`Lists left out: ${some(others)}.`];
  return [`Sheets read: ${some(read)}.${others.length > 0 ? ` Left out: ${some(others)}.` : ''}`];
}

/** A feed has a "file" for each sheet that it reads, such as `list.xlsx [Pumps]`. This gives each real file once. */
export function withoutSheets(files: readonly string[]): string[] {
  return [...new Set(files.map((file) => file.replace(/ \[[^[\]]*\]$/, '')))];
}

function some(names: readonly string[]): string {
  const hidden = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(', ') + (hidden > 0 ? ` and ${hidden} more` : '');
}
