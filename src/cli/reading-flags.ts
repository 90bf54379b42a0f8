import type { Command } from 'commander';
import { commaList, fieldMapping, nonBlank } from './option-values.ts';

/** How a file is read, for feeds and order sheets alike. */
export function addReadingFlags(command: Command): Command {
  return command
    .optionsGroup('Reading:')
    .option('--map <field=column>', 'read a column as a field; may be repeated', fieldMapping)
    .option('--columns <a,b,…>', 'the names of the columns, for a file without a header row', commaList)
    .option('--sheet <name>', 'the worksheet of an Excel file', nonBlank)
    .option('--encoding <name>', 'such as windows-1252 (default: detected)');
}
