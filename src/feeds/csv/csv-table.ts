import type { PartlineError } from '../../model/errors.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { UNKNOWN_STYLE } from '../cells/decimal.ts';
import type { TextFile } from '../input/text-file.ts';
import type { RecordChunk, Table } from '../table/table.ts';
import { findHeader, type TableLayout } from './find-header.ts';
import { headerless, toldByValues } from './headerless.ts';
import { parseRecords } from './parse-records.ts';

export function openCsv(file: TextFile, options: ReadingOptions): Table {
  const layout = headerless(file, options) ?? layoutOf(file, options);
  const { headers, rows, delimiter, headerLine, headerRows, isHeaderless } = layout;
  return {
    file: file.name,
    format: delimiter === '\t' ? 'tsv' : 'csv',
    encoding: file.encoding,
    headers,
    rows,
    headerLine,
    headerRows,
    isHeaderless,
    delimiter,
    numberStyle: UNKNOWN_STYLE,
    records: () => csvRecords(file, layout),
  };
}

function layoutOf(file: TextFile, options: ReadingOptions): TableLayout {
  try {
    return findHeader(file, options);
  } catch (error) {
    const layout = (error as PartlineError).code === 'FEED_UNUSABLE' && toldByValues(file, options);
    if (!layout) throw error;
    return layout;
  }
}

export function csvRecords(
  file: TextFile,
  { headers, delimiter, firstLine, start }: TableLayout,
): AsyncGenerator<RecordChunk> {
  return parseRecords(file.name, file.chunks(start), { headers, delimiter, firstLine });
}
