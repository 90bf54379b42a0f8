/** Tells the columns of a table without a header by their values. */
import { PartlineError } from '../../model/errors.ts';
import {
  areKeys,
  arePositions,
  areRepeated,
  columnOf,
  fits,
  isBarcode,
  isMoney,
  isProse,
  LEAST_JUDGED,
  shareOf,
  type TableSample,
} from './cell-evidence.ts';

type Content = 'ean' | 'price' | 'figure' | 'sku' | 'name' | 'other';

const FIGURE = /^-?\d+(?:[.,]\d+)?$/;
const MOST_COLUMNS = 30;

/**
 * `undefined` where the first row may be a header, or no column holds part numbers. A list is read only if one column
 * each fits the number, the name and the price. Whole figures may be prices or stock, so there it asks.
 */
export function namesByValues(file: string, rows: TableSample['rows']): string[] | undefined {
  const [first = []] = rows;
  const width = Math.max(0, ...rows.map((cells) => cells.findLastIndex(Boolean) + 1));
  if (rows.length < LEAST_JUDGED || width > MOST_COLUMNS) return undefined;
  const columns = Array.from({ length: width }, (_, at) => columnOf(rows, at));
  const contents = columns.map((cells) => (2 * cells.length > rows.length ? contentOf(cells) : 'other'));
  // Where no column has codes, a first one of distinct figures numbers the parts.
  const isNumbered =
    contents[0] === 'figure' && areKeys(columns[0] ?? [], rows.length) && /^\d{4}/.test(first[0] ?? '');
  if (isNumbered && !contents.includes('sku')) contents[0] = 'sku';
  const all = (content: Content): number[] => contents.flatMap((other, at) => (other === content ? at : []));
  const [skus, prices, figures] = [all('sku'), all('price'), all('figure')];
  const amounts = [...prices, ...figures];
  const isData = amounts.length > 0 && [...amounts, ...skus].every((at) => /\d/.test(first[at] ?? ''));
  if (!isData || skus.length === 0 || amounts.some((at) => /\p{L}{4}/u.test(first[at] ?? ''))) return undefined;

  const names = contents.map((content, at) =>
    content !== 'figure' && content !== 'other' && all(content)[0] === at ? content : `column ${at + 1}`,
  );
  if ([skus, prices, all('name')].every(({ length }) => length === 1)) return names;
  const middleOf = (at: number): number => {
    const values = (columns[at] ?? []).map((cell) => Number.parseFloat(cell) || 0).sort((a, b) => a - b);
    return values[values.length >> 1] ?? 0;
  };
  const likely = prices.length > 0 || figures.length === 1 ? ['quantity'] : ['price', 'quantity'];
  const largestFirst = figures.toSorted((a, b) => middleOf(b) - middleOf(a));
  const guess = names.map((name, at) => likely[largestFirst.indexOf(at)] ?? name.replace(' ', ''));
  const message = `The table has no header, and its values leave its columns in doubt; name them with \`columns\`, perhaps as ${guess.join(',')}.`;
  throw new PartlineError('FEED_AMBIGUOUS', message, { file, option: 'columns' });
}

function contentOf(cells: readonly string[]): Content {
  const most = (test: (cell: string) => boolean): boolean => shareOf(cells, test) >= 0.9;
  if (arePositions(cells)) return 'other';
  if (most(isBarcode)) return 'ean';
  if (most((cell) => FIGURE.test(cell) || isMoney(cell))) return shareOf(cells, isMoney) > 0.5 ? 'price' : 'figure';
  if (areRepeated(cells)) return 'other';
  if (shareOf(cells, (cell) => /\d/.test(cell) && fits('sku', cell)) > 0.7) return 'sku';
  return shareOf(cells, isProse) > 0.6 ? 'name' : 'other';
}
