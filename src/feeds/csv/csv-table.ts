import type { ReadingOptions } from '../../model/schemas/index.ts';
import { UNKNOWN_STYLE } from '../cells/decimal.ts';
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
    numberStyle: UNKNOWN_STYLE,
    records: () => csvRecords(file, layout),
  };
}
