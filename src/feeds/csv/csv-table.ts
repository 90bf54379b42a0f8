import { POINT_IS_DECIMAL, UNKNOWN_STYLE } from '../cells/decimal.ts';
import type { ReadingOptions } from '../feed.ts';
import type { TextFile } from '../input/text-file.ts';
import type { Table } from '../table/table.ts';
import { csvRecords } from './csv-records.ts';
import { findHeader } from './find-header.ts';
import { headerless } from './headerless.ts';

export function openCsv(file: TextFile, options: ReadingOptions): Table {
  const layout = headerless(file, options) ?? findHeader(file, options);
  const { headers, rows, delimiter, headerLine } = layout;
  return {
    file: file.name,
    format: delimiter === '\t' ? 'tsv' : 'csv',
    encoding: file.encoding,
    headers,
    rows,
    headerLine,
    delimiter,
    // Where the comma marks decimals, spreadsheets part cells with something else.
    numberStyle: delimiter === ',' ? POINT_IS_DECIMAL : UNKNOWN_STYLE,
    records: () => csvRecords(file, layout),
  };
}
