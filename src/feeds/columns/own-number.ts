/** Finds the row's own number as a person does: a column of short codes, nearly always filled and nearly all distinct. */
import {
  areKeys,
  areRepeated,
  columnOf,
  countPairs,
  fits,
  isBarcode,
  isProse,
  LEAST_JUDGED,
  shareOf,
  type TableSample,
} from './cell-evidence.ts';
import { type Claimant, type Column, isGuessed, LAST_RANK, MOST_COLUMNS_JUDGED } from './claims.ts';
import { ID_RANK, isMadeOf, kindsIn } from './header-meanings.ts';
import type { Role } from './header-names.ts';
import type { WordKind } from './header-words.ts';
import { bestOf, type Neighbours } from './neighbours.ts';

type Rows = TableSample['rows'];

/** A manufacturer's number is the SKU for lack of a better one. */
const MPN_RANK = 6.5;
const NUMBERED: WordKind[] = ['number', 'id', 'ref', 'sku', 'model'];
/** Any other word makes it the number of something else, such as a category or a customer. */
const OF_A_PART: WordKind[] = [
  ...NUMBERED,
  'product',
  'supplier',
  'maker',
  'order',
  'short',
  'filler',
  'unknown',
  'digits',
];
/** Without one of these, a table with a column of codes may list anything. */
const OF_PARTS: Role[] = ['price', 'quantity', 'successor', 'predecessor', 'ean', 'oe', 'brand'];
const CODE = /^(?=.*\d)(?:\p{Lu}[^\p{Ll}]*$|0\d|\d+\p{Lu}+\d|\d+[-./]\d+[-./]\d|\d+-\w)/u;
const SHORT_DATE = /^\d\d?[-./]\w{1,3}[-./](?:\d\d){1,2}$/;
const GUESS = { role: 'sku', rank: LAST_RANK, basis: 'hunch', isDoubtful: true } as const;

/** Where most rows have an old and a new number, a third that is often blank or repeats is somebody else's. */
export function dropForeignNumbers(neighbours: Neighbours): void {
  const { rows } = neighbours;
  const [[old], [next]] = [neighbours.of('predecessor'), neighbours.of('successor')];
  if (!old || !next) return;
  const pairs = rows.filter((cells) => cells[old.at]?.trim() && cells[next.at]?.trim());
  if (2 * pairs.length <= rows.length) return;
  for (const column of neighbours.of('sku').filter(({ claim }) => claim.rank > 0)) {
    const isOwn = areKeys(columnOf(pairs, column.at), pairs.length);
    (column as Column).claim = isOwn ? { ...column.claim, isDoubtful: true } : undefined;
  }
}

/** Leaves one column as the SKU; or several, where only the user can choose. */
export function settleOwnNumber(neighbours: Neighbours): void {
  const { rows, columns } = neighbours;
  const isLinkTable = neighbours.has('chain') || (neighbours.has('predecessor') && neighbours.has('successor'));
  for (const column of neighbours.of('sku')) {
    const isSparse = column.claim.rank > 0 && 2 * columnOf(rows, column.at).length < rows.length;
    if (isSparse) column.claim = { ...column.claim, rank: LAST_RANK };
  }
  const [mpn, another] = neighbours.of('mpn');
  const hasBetter = neighbours.of('sku').some(({ claim }) => claim.rank < MPN_RANK);
  if (mpn?.isOpen && !another && !isLinkTable && !hasBetter)
    mpn.claim = { role: 'sku', rank: MPN_RANK, basis: 'hunch' };

  const rivals = neighbours.of('sku');
  const best = bestOf(rivals);
  const least = best[0]?.claim.rank ?? Infinity;
  const mayGuess = rows.length >= LEAST_JUDGED && isOfParts(neighbours);
  let guess: Column | undefined;
  if (mayGuess && least < LAST_RANK && best.length > 1) guess = clearlyBest(rows, best);
  else if (mayGuess && least === ID_RANK) guess = namedNumber(rows, columns, ['number', 'ref', 'sku']);
  // A header that is not understood at all needs codes that cannot be counts, weights or words.
  else if (mayGuess && least >= LAST_RANK && !isLinkTable)
    guess = namedNumber(rows, columns) ?? lettered(rows, freeNumbers(rows, columns));
  for (const column of rivals) {
    if (guess || column.claim.rank > least) (column as Column).claim = nameIn(rows, column);
  }
  if (guess) guess.claim = GUESS;
}

export function isOfParts(neighbours: Neighbours): boolean {
  return OF_PARTS.some((role) => neighbours.has(role));
}

/** Where the SKU repeats, it may be that of a family, whose members another column tells apart. */
export function finerNumber(neighbours: Neighbours): Column | undefined {
  const { rows, columns } = neighbours;
  const [sku] = neighbours.of('sku');
  const mayRepeat = neighbours.has('warehouse') || neighbours.has('bin') || neighbours.has('min_quantity');
  if (!sku?.isOpen || mayRepeat || rows.length < LEAST_JUDGED) return undefined;
  const numbers = columnOf(rows, sku.at);
  if (areKeys(numbers, numbers.length)) return undefined;
  return namedNumber(rows, columns);
}

/**
 * Where most rows share their SKU, a finer number that is plainly a part's takes its place. Any other is left as a
 * rival to ask about, unless the rows of a SKU agree, as those of a part's fitments do.
 */
export function settleFamilies(neighbours: Neighbours): void {
  const [[sku, tied], finer] = [neighbours.of('sku'), finerNumber(neighbours)];
  if (!sku || tied || !finer) return;
  const rows = neighbours.rows.filter((cells) => cells[sku.at]?.trim());
  const families = countPairs(rows, sku.at, sku.at);
  if (3 * families > 2 * rows.length) return;
  const differs = (role: Role): boolean =>
    neighbours.of(role).some(({ at }) => countPairs(rows, sku.at, at) > families);
  if (isMadeOf(finer.header, ['product', 'sku'], ['number', 'ref', 'digits']) && lettered(rows, [finer])) {
    (sku as Column).claim = undefined;
    finer.claim = GUESS;
  } else if ((['name', 'price', 'quantity', 'ean'] as const).some(differs)) finer.claim = GUESS;
}

/** Beside the number, "Item" or "Part" may hold the name. */
function nameIn(rows: Rows, { at, claim }: Claimant): Column['claim'] {
  const cells = columnOf(rows, at);
  const isName = claim.basis === 'list' && !areRepeated(cells) && shareOf(cells, isProse) > 0.5;
  return isName ? { role: 'name', rank: LAST_RANK, basis: 'hunch' } : undefined;
}

/** Those that no field has taken, and whose header does not say that they number something else. */
function freeNumbers(rows: Rows, columns: readonly Column[]): Column[] {
  return columns.slice(0, MOST_COLUMNS_JUDGED).filter(({ at, header, isOpen, claim }) => {
    const mayBe =
      isOpen && !claim && !/^\S*\d\d/.test(header) && [...kindsIn(header)].every((kind) => OF_A_PART.includes(kind));
    return mayBe && holdsOwnNumbers(rows, at);
  });
}

function namedNumber(rows: Rows, columns: readonly Column[], words = NUMBERED): Column | undefined {
  const named = freeNumbers(rows, columns).filter(({ header }) => words.some((kind) => kindsIn(header).has(kind)));
  return lettered(rows, named) ?? named[0];
}

/** Chooses by their values among headers of one rank. Two listed ones that both hold numbers stay a question. */
function clearlyBest(rows: Rows, tied: readonly Claimant[]): Column | undefined {
  const fitting = tied.filter(({ at }) => holdsOwnNumbers(rows, at));
  if (tied.every(({ claim }) => isGuessed(claim))) return lettered(rows, fitting) ?? fitting[0];
  const holdsNone = ({ at }: Column): boolean => shareOf(columnOf(rows, at), (cell) => fits('sku', cell)) < 0.5;
  return fitting.length === 1 && tied.filter(holdsNone).length === tied.length - 1 ? fitting[0] : undefined;
}

/** The leftmost with codes such as `K-17`. Beside those, plain figures are likely a database's ids. */
function lettered(rows: Rows, columns: readonly Column[]): Column | undefined {
  return columns.find(({ at }) => shareOf(columnOf(rows, at), isCode) > 0.5);
}

function isCode(text: string): boolean {
  return CODE.test(text) && !SHORT_DATE.test(text);
}

function holdsOwnNumbers(rows: Rows, at: number): boolean {
  const cells = columnOf(rows, at);
  const isShortCode = (cell: string): boolean =>
    cell.length <= 40 && fits('sku', cell) && !/:\/\/|\d:\d\d|\.\p{L}{3,4}$/u.test(cell);
  return areKeys(cells, rows.length) && shareOf(cells, isShortCode) >= 0.8 && shareOf(cells, isBarcode) < 0.8;
}
