/** The process in which SheetJS reads one workbook, from standard input. It sends one message, unless its memory runs out. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { runInNewContext } from 'node:vm';
import type * as SheetJs from '@e965/xlsx';
import { type ErrorCode, PartlineError } from '../../model/errors.ts';
import { type HeldCell, type HeldWorkbook, SheetHolder } from './held-sheets.ts';
import { cannotBeReadIn, damaged } from './workbook.ts';

export interface BinaryJob {
  file: string;
  codepage: number | undefined;
  seconds: number;
}

export type BinaryOutcome = HeldWorkbook | { code: ErrorCode; message: string; line: number | undefined };

/** Only its CommonJS build loads the code pages. */
const sheetJs: typeof SheetJs = createRequire(import.meta.url)('@e965/xlsx');

/** By what SheetJS says. */
const REFUSALS: [RegExp, string][] = [
  [/password|encrypt/i, 'The file has a password; save it without one.'],
  [/cannot find workbook stream/i, 'The file is an Office document, but no workbook; save its table as .xlsx or CSV.'],
];

const COMPOUND_START = 0xd0;
/** The types of the records around a sheet, from Excel 2 to 97. */
const SHEET_STARTS = [0x0009, 0x0209, 0x0409, 0x0809];
const SHEET_END = 0x000a;

const job: BinaryJob = JSON.parse(process.argv[2] as string);
process.send?.(outcomeInTime(job));

/** The time limit is kept here and not by the importer, so that it also ends an endless loop after that was killed. */
function outcomeInTime(job: BinaryJob): BinaryOutcome {
  try {
    return runInNewContext('outcomeOf(job)', { outcomeOf, job }, { timeout: job.seconds * 1000 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return { code: 'LIMIT_EXCEEDED', message: cannotBeReadIn(`${job.seconds} seconds`), line: undefined };
  }
}

function outcomeOf(job: BinaryJob): BinaryOutcome {
  try {
    return readWorkbook(job);
  } catch (cause) {
    const refusal = REFUSALS.find(([pattern]) => pattern.test(String(cause)))?.[1];
    if (refusal && !(cause instanceof PartlineError))
      return { code: 'FEED_UNUSABLE', message: refusal, line: undefined };
    const { code, message, line } = damaged(job.file, cause);
    return { code, message: message.slice(message.indexOf(': ', job.file.length) + 2), line };
  }
}

function readWorkbook({ file, codepage }: BinaryJob): HeldWorkbook {
  const wanted = { dense: true, cellNF: true, cellText: false, cellFormula: false, cellHTML: false, codepage };
  const bytes = readFileSync(0);
  const { SheetNames, Sheets, Workbook, bookType } = sheetJs.read(bytes, wanted);
  if (bookType !== 'xlsb') requireNoGap(bytes);
  if (SheetNames.length === 0) throw new Error('no sheets');
  const holder = new SheetHolder(file);
  for (const [at, name] of SheetNames.entries()) {
    // SheetJS leaves out a sheet whose end it has not reached.
    if (!Object.hasOwn(Sheets, name)) throw new Error('a sheet is missing');
    const { '!data': data = [], '!type': type = 'sheet' } = Sheets[name] as SheetJs.DenseWorkSheet;
    const rows: string[] = [];
    // A chart has a copy of the cells that it shows.
    if (type !== 'chart') {
      data.forEach((cells, row) => {
        holder.addRow(
          rows,
          row + 1,
          cells.map((cell) => heldCell(cell, holder)),
        );
      });
    }
    holder.addSheet({ name, isVisible: !Workbook?.Sheets?.[at]?.Hidden, rows });
  }
  return holder.end(Boolean(Workbook?.WBProps?.date1904));
}

/** An interrupted copy leaves zeros, which SheetJS passes over as if they were records. */
function requireNoGap(bytes: Buffer): void {
  const compound = bytes[0] === COMPOUND_START ? sheetJs.CFB.read(bytes, { type: 'buffer' }) : undefined;
  const stream = compound && (sheetJs.CFB.find(compound, '/Workbook') ?? sheetJs.CFB.find(compound, '/Book'));
  const records = stream ? Buffer.from(stream.content) : bytes;
  let depth = 0;
  for (let at = 0; at + 4 <= records.length; at += 4 + records.readUInt16LE(at + 2)) {
    const type = records.readUInt16LE(at);
    if (SHEET_STARTS.includes(type)) depth++;
    else if (depth === 0) return;
    else if (type === SHEET_END) depth--;
    else if (records.readUInt32LE(at) === 0) throw new Error('a gap of zeros');
  }
}

function heldCell(cell: SheetJs.CellObject | undefined, holder: SheetHolder): HeldCell {
  if (cell?.v === undefined) return '';
  if (cell.t === 'n') return holder.number(cell.v as number, typeof cell.z === 'string' ? cell.z : undefined);
  // It spells out errors, such as #N/A, and TRUE and FALSE.
  return cell.t === 's' ? String(cell.v) : sheetJs.utils.format_cell({ t: cell.t, v: cell.v });
}
