import { BYTE_ORDER_MARK, csvLine } from '../../feeds/own/spreadsheet-text.ts';
import type { Resolution, ResolvedOrder } from '../../model/schemas/index.ts';
import { pastRemarkOn, plainText, verdictOf } from '../../wording/answers.ts';
import { remarksOnNumber } from '../../wording/finding.ts';
import { describeSeller } from '../../wording/offers.ts';

const ANSWER_COLUMNS = ['State', 'Current number', 'Available', 'Available in', 'Take', 'Order', 'Note'];
const READING_COLUMNS = ['Number read', 'Quantity read', 'Attention'];

/** The order as it came, with the answer beside each line, as CSV that a spreadsheet opens safely. */
export function orderToCsv({ headers, delimiter, reading, lines, skipped }: ResolvedOrder): string {
  const others = skipped.filter(({ line }) => line > (reading.headerLine ?? 0));
  const all = [...lines, ...others].sort((a, b) => a.line - b.line);
  const separator = delimiter === ';' ? ';' : ',';
  const width = all.reduce((widest, { cells }) => Math.max(widest, cells.length), headers.length);
  const padded = (cells: readonly string[]): (string | undefined)[] =>
    Array.from({ length: width }, (_, at) => cells[at]);
  const rows = all.map((line) => [...padded(line.cells), ...cellsBeside(line)]);
  return (
    BYTE_ORDER_MARK +
    [[...padded(headers), ...ANSWER_COLUMNS, ...READING_COLUMNS], ...rows]
      .map((row) => csvLine(row, separator))
      .join('')
  );
}

function cellsBeside(line: ResolvedOrder['lines' | 'skipped'][number]): (string | number | null)[] {
  if (!('fault' in line)) return [...unansweredCells('skipped', null), ...READING_COLUMNS.map(() => null)];
  const { sku, quantity, resolution, fault, attention } = line;
  const reasons = attention.map(({ text }) => text).join(' ');
  if (!resolution) return [...unansweredCells('rejected', fault), null, null, reasons];
  return [...answerCells(resolution), sku, quantity, reasons];
}

function answerCells(resolution: Resolution): (string | number | null)[] {
  const { state, current, available, availableUnits, supply = [], short = [] } = resolution;
  if (state === 'unknown' || resolution.collision) return [state, null, null, null, null, null, noteOn(resolution)];
  return [
    state,
    current.join(' | '),
    availableUnits,
    listed(available),
    listed(supply),
    listed(short.filter((line) => !line.noReplacement)),
    noteOn(resolution),
  ];
}

function noteOn(resolution: Resolution): string {
  const remarks = [...remarksOnNumber(resolution), pastRemarkOn(resolution)].map(plainText).filter(Boolean);
  return [...remarks, ...remarksOnPart(resolution)].join(' ');
}

function remarksOnPart(resolution: Resolution): string[] {
  const { sku, state, current, replacement, collision, short = [], planProblem } = resolution;
  if (state === 'unknown') return [];
  if (collision) {
    const parts = collision.map(
      ({ sku, source, brand, name }) => `${sku} is ${[brand, name].join(' ').trim()} in ${source}`,
    );
    return [`One number stands for different parts: ${parts.join('; ')}.`];
  }
  const lacking = short.filter((line) => line.noReplacement);
  return [
    ...(replacement || !current.includes(sku) ? [`${sku} ${plainText(verdictOf(resolution))}.`] : []),
    ...(planProblem ? [planProblem] : lacking.length > 0 ? [`No replacement for ${listed(lacking)}.`] : []),
    ...sellersIn(resolution),
  ];
}

function sellersIn({ orderFrom = [] }: Resolution): string[] {
  return orderFrom.map((seller) => `${seller.sku} from ${describeSeller(seller)}.`);
}

function listed(lines: readonly { sku: string; quantity: number; warehouse?: string }[]): string {
  return lines
    .map(({ sku, quantity, warehouse }) => `${quantity} of ${sku}${warehouse ? ` in ${warehouse}` : ''}`)
    .join(' | ');
}

function unansweredCells(state: string, fault: string | null): (string | null)[] {
  return [state, ...new Array<null>(ANSWER_COLUMNS.length - 2).fill(null), fault];
}
