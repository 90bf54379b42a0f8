/** Which column of an order holds the number and which the quantity, by its header, its cells and the catalog. */

import { PartlineError } from '../../model/errors.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { quote } from '../cells/cell.ts';
import { namedColumns, noUsableColumn } from '../columns/assign-roles.ts';
import { bestAssignment, type Weighed } from '../columns/assignment.ts';
import type { TableSample } from '../columns/cell-evidence.ts';
import { extractionsIn } from '../columns/extract.ts';
import { columnNames, findColumn } from '../columns/header-names.ts';
import { scorerOf } from '../columns/scores.ts';
import { SURE } from '../columns/weights.ts';
import { examplesOf } from '../questions.ts';
import type { Known } from './evidence.ts';
import { type OrderRole, orderProfiles, signsOf } from './signs.ts';
import { WEIGHTS } from './weights.ts';

/** Its `headers` are empty where the order has none. */
interface OrderSample extends TableSample {
  file: string;
  known: Known;
}

/** Where the number and the quantity are, from 0. Extracted cells come after the table's own, and no quantity is -1. */
export type ChosenColumns = readonly [skuAt: number, quantityAt: number];

interface Candidate extends Weighed {
  /** It is -1 for no column. */
  at: number;
  cells: readonly string[];
  isDoubtful?: boolean;
}

const ROLES = ['sku', 'quantity'] as const;
const NO_COLUMN: Candidate = { at: -1, cells: [], score: 0, columns: [] };
const MOST_COLUMNS = 200;
const MOST_CHOICES = 4;

export function chooseColumns(sample: OrderSample, options: ReadingOptions): ChosenColumns {
  const { file, headers, rows } = sample;
  const candidates = candidatesOf(sample, options);
  const { total, chosen } = bestAssignment(candidates);
  const [number, quantity = NO_COLUMN] = chosen;
  if (!number) throw noUsableColumn(file, headers.length > 0 ? headers : (rows[0] ?? []));
  for (const [at, role] of ROLES.entries()) {
    const lead = chosen[at]?.isDoubtful ? Infinity : (WEIGHTS[role].lead ?? SURE);
    const rivals = (candidates[at] ?? []).flatMap((candidate) => {
      const best = bestAssignment(candidates.with(at, [candidate]));
      return total - best.total < lead ? { ...candidate, reading: best.chosen.map((one) => one.at) } : [];
    });
    if (rivals.length > 1 && rivals.some(({ cells }) => cells.length > 0)) throw question(role, rivals, sample);
  }
  return [number.at, quantity.at];
}

/** Those for the number, and those for the quantity, each with the best first. */
function candidatesOf({ file, headers, rows, known }: OrderSample, options: ReadingOptions): Candidate[][] {
  const named = namedColumns(options).map(([use, name]) => {
    const at = findColumn(headers, name);
    if (at >= 0) return at;
    const message = `There is no column ${quote(name)} to ${use}; correct \`map\`, or name the columns with \`columns\`.`;
    throw new PartlineError('FEED_UNUSABLE', message, { file, option: 'map' });
  });
  const stated = (role: OrderRole): number => {
    const extracted = extractionsIn(headers, options).findIndex((one) => one.role === role);
    const name = options.map?.[role] ?? (options.columns && role);
    return extracted >= 0 ? headers.length + extracted : name ? findColumn(headers, name) : -1;
  };
  const width = Math.min(MOST_COLUMNS, Math.max(headers.length, ...rows.map(({ length }) => length)));
  const padded = Array.from({ length: width }, (_, at) => headers[at] ?? '');
  const taken = [...named, ...ROLES.map(stated)];
  const columns = orderProfiles(padded, rows);
  const scored = (role: OrderRole, numberAt?: number): Candidate[] => {
    if (stated(role) >= 0) return [{ ...NO_COLUMN, at: stated(role) }];
    const scoreOf = scorerOf(WEIGHTS[role], signsOf(columns, known, headers.length > 0, numberAt));
    const candidates = columns.flatMap((column) => {
      const score = taken.includes(column.at) ? undefined : scoreOf({ column, role, options });
      return score && score.score > 0 ? { ...score, at: column.at, cells: column.cells, columns: [column] } : [];
    });
    return candidates.sort((a, b) => b.score - a.score);
  };
  // A column that repeats a better one is no other reading.
  const numbers = scored('sku').filter(
    (one, at, all) => all.findIndex(({ cells }) => cells.join() === one.cells.join()) === at,
  );
  return [numbers, [...scored('quantity', numbers[0]?.at), ...(stated('quantity') < 0 ? [NO_COLUMN] : [])]];
}

/** A rival's `reading` is where the number and the quantity are if it is chosen. */
function question(role: OrderRole, all: (Candidate & { reading: number[] })[], sample: OrderSample): PartlineError {
  const rivals = all.filter(({ at }, rank) => at >= 0 && rank < MOST_CHOICES).sort((a, b) => a.at - b.at);
  const names = columnNames(sample.headers);
  const labelOf = ({ at, cells }: Candidate): string =>
    names[at] ? quote(names[at]) : `column ${at + 1} (${quote(cells[0] ?? '')})`;
  const option = rivals.every(({ at }) => names[at]) ? 'map' : 'columns';
  const choices = rivals.map((rival) => ({
    text: `${labelOf(rival)}: ${examplesOf(rival.cells)}`,
    options: option === 'map' ? { map: { [role]: names[rival.at] as string } } : { columns: namesFor(rival.reading) },
  }));
  const text = `Is the ${role === 'sku' ? 'part number' : role} in ${rivals.map(labelOf).join(' or in ')}?`;
  const lists = choices.map(({ options }) => `\`columns\` ${options.columns}`).join(' or ');
  const [answer, refusal] =
    option === 'map'
      ? [`Choose with \`map\` ${role}=<column>`, ', or leave it out with `ignore`']
      : [`Add a header row, or name the columns: ${lists}`, ', with "other" for "quantity" if it is none'];
  const message = `${text} ${answer}${rivals.length === 1 ? refusal : ''}.`;
  const questions = [{ about: role === 'sku' ? 'sku' : 'stock', text, choices } as const];
  return new PartlineError('FEED_AMBIGUOUS', message, { file: sample.file, option, questions });
}

/** The option `columns` for the number and the quantity at these positions. */
export function namesFor(reading: readonly number[], other = 'other'): string[] {
  return Array.from({ length: Math.max(...reading) + 1 }, (_, at) => ROLES[reading.indexOf(at)] ?? other);
}
