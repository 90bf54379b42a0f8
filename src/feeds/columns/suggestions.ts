/** Where the name, price, stock or successor has no column, finds those that look like it. */
import { arePositions, columnOf, fits, isFlag, isMoney, isProse, shareOf } from './cell-evidence.ts';
import { MOST_COLUMNS_JUDGED } from './claims.ts';
import { kindsIn, meaningsOf } from './header-meanings.ts';
import { firstPositions, knownHeader, type Role } from './header-names.ts';
import type { WordKind } from './header-words.ts';
import type { Neighbours, Suggestion } from './neighbours.ts';
import { finerNumber } from './own-number.ts';
import { PRICE_WORDS } from './price-columns.ts';

interface Likeness {
  role: Role;
  /** One of these words speaks for it, and one of those against. */
  words: WordKind[];
  against: WordKind[];
  /** Values that speak for it under any header. */
  isTelling?: (cell: string) => boolean;
}

interface FreeColumn {
  header: string;
  kinds: Set<WordKind>;
  cells: string[];
}

const LIKENESSES: Likeness[] = [
  {
    role: 'name',
    words: ['name', 'description'],
    against: [
      'supplier',
      'maker',
      'brand',
      'category',
      'warehouse',
      'location',
      'site',
      'status',
      'lifecycle',
      'replacement',
    ],
    isTelling: isProse,
  },
  {
    role: 'price',
    words: PRICE_WORDS,
    against: ['old', 'replacement', 'stock', 'total', 'quantity', 'number', 'revenue'],
    isTelling: isMoney,
  },
  {
    role: 'quantity',
    words: ['quantity', 'stock', 'available', 'warehouse', 'level', 'unit'],
    against: [
      'minimum',
      'moq',
      'order',
      'amount',
      'rate',
      'price',
      'cost',
      'number',
      'per',
      'break',
      'from',
      'replacement',
      'old',
    ],
  },
  {
    role: 'successor',
    words: ['replacement', 'superseded', 'new', 'recommended'],
    against: ['price', 'cost', 'quantity', 'stock', 'name', 'description', 'status', 'retail'],
  },
];
const MOST_FOR_A_FIELD = 3;
const MOST_RIVALS = 20;

export function suggestionsFor(neighbours: Neighbours): Suggestion[] {
  if (!neighbours.has('sku')) return pricedSuccessor(neighbours);
  const codes = neighbours.columns
    .filter(({ isOpen, claim, header }) => isOpen && !claim && knownHeader(header)?.role === 'status')
    .map(({ header }) => ({ field: 'status', column: header }));
  const finer = finerNumber(neighbours);
  const all = [
    ...(finer ? [{ field: 'sku', column: finer.header }] : []),
    ...neighbours.suggestions.slice(0, MOST_RIVALS),
    ...lookalikes(neighbours),
    ...(neighbours.has('status') ? [] : codes),
  ];
  const firsts = firstPositions(all.map(({ column }) => column));
  return all.filter(({ column }, at) => firsts.get(column) === at);
}

/** A table of links makes no products, so prices beside its numbers are not read. */
function pricedSuccessor(neighbours: Neighbours): Suggestion[] {
  const [successor] = neighbours.of('successor');
  const isPriced = neighbours.columns.some(({ header }) => meaningsOf(header).some(({ role }) => role === 'price'));
  return successor && isPriced ? [{ field: 'sku', column: successor.header }] : [];
}

/** "Sales" or "Net" beside a word that is not understood, as in "Sales Scheme", counts only over amounts of money. */
function speaks(kind: WordKind, { kinds, cells }: FreeColumn): boolean {
  const isSlight = (kind === 'net' || kind === 'selling') && kinds.has('unknown');
  return kinds.has(kind) && (!isSlight || shareOf(cells, isMoney) >= 0.6);
}

/** As in a matrix with a price for each finish: figures that vary, under a header that says nothing. */
function holdsUnnamedAmounts({ kinds, cells }: FreeColumn): boolean {
  return (
    [...kinds].every((kind) => ['unknown', 'short', 'filler', 'digits'].includes(kind)) &&
    shareOf(cells, (cell) => /^[1-9]\d{0,5}$|^\d[\d.,]*[.,]\d+$/.test(cell) || isMoney(cell)) >= 0.8 &&
    new Set(cells).size > Math.min(cells.length / 2, 20) &&
    !arePositions(cells)
  );
}

function lookalikes(neighbours: Neighbours): Suggestion[] {
  // Without stock a warehouse says nothing, and "Lager" may be the stock itself.
  const isIdle = (role: Role): boolean => role === 'warehouse' && !neighbours.has('quantity');
  const free = neighbours.columns
    .slice(0, MOST_COLUMNS_JUDGED)
    .filter(({ isOpen, claim }) => isOpen && (!claim || isIdle(claim.role)))
    .map(({ at, header }) => ({ header, kinds: kindsIn(header), cells: columnOf(neighbours.rows, at) }))
    .filter(({ kinds }) => kinds.size > 0 && !kinds.has('other'));
  const missing = LIKENESSES.filter(({ role }) => !neighbours.has(role));
  return missing.flatMap(({ role, words, against, isTelling }) => {
    const possible = free.filter(
      ({ kinds, cells }) =>
        !against.some((kind) => kinds.has(kind)) && shareOf(cells, (cell) => fits(role, cell)) >= 0.5,
    );
    // A header that says it plainly is worth a word even where its values could not be read.
    const isPlain = ({ header, cells }: FreeColumn): boolean =>
      !cells.every(isFlag) && meaningsOf(header).some((meaning) => meaning.role === role && meaning.basis === 'words');
    const named = free.filter(
      (column) => isPlain(column) || (possible.includes(column) && words.some((kind) => speaks(kind, column))),
    );
    const telling = possible.filter(
      ({ cells }) => isTelling && shareOf(cells, isTelling) >= 0.6 && 2 * new Set(cells).size > cells.length,
    );
    const matrix = role === 'price' ? possible.filter(holdsUnnamedAmounts) : [];
    return ([named, telling].find((found) => found.length > 0) ?? (matrix.length > 1 ? matrix : []))
      .sort((a, b) => Number(b.kinds.has('buyer')) - Number(a.kinds.has('buyer')))
      .slice(0, MOST_FOR_A_FIELD)
      .map(({ header }) => ({ field: role, column: header }));
  });
}
