import { type Command, Option } from 'commander';
import { commaList, extractionRule, fieldMapping, nonBlank, repeated } from './option-values.ts';

/** How a file is read, for feeds and order sheets alike. */
export function addReadingFlags(command: Command): Command {
  return command
    .optionsGroup('Reading:')
    .option('--map <field=column>', 'read a column as a field; may be repeated', fieldMapping)
    .option('--columns <a,b,…>', 'the names of the columns, for a file without a header row', commaList)
    .option(
      '--extract <field=column:regex>',
      "read a pattern's first group as a field; may be repeated",
      extractionRule,
    )
    .option('--ignore <column>', 'leave a column out; may be repeated', repeated)
    .option('--prefix <text>', 'put it before every part number', nonBlank)
    .addOption(new Option('--decimal <mark>', 'the decimal mark in 1.234 and 1,234').choices(['point', 'comma']))
    .option('--sheet <name>', 'the worksheet of an Excel file', nonBlank)
    .option('--encoding <name>', 'such as windows-1252 (default: detected)');
}
