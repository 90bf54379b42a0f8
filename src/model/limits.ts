/** The same on every store, so that a catalog can move between them. Lengths count UTF-16 units. */
export const LIMITS = {
  /** A SKU, or the name of a sequence. */
  skuLength: 100,
  /** A category, type, warehouse, source or attribute name. */
  labelLength: 1000,
  /** The values of one row, with the names of its attributes and warehouses. */
  rowLength: 100_000,
  /** All that is stored about one SKU, from every source, as JSON. It fits a table storage entity, in UTF-16 and in UTF-8. */
  itemLength: 300_000,
  /** Successors that one source names for one SKU. */
  successors: 1000,
  /** SKUs in an item's denormalised copy of its chain. */
  chainCopy: 100,
  /** Pieces in one line of an order. */
  quantity: 1_000_000_000,
  /** Parts that a `replacement` names, unless the part's own links are more. */
  replacementParts: 100,
  /** SKUs in each of an exported product's chain answers. */
  exportedAnswers: 100,
  /** Members of a family that `show` lists. */
  familyMembers: 20_000,
  /** Candidates, and equivalents, of one number. */
  relatedParts: 100,
  /** Other numbers of one product, and words of one name, by which it can be found. */
  indexedNumbers: 1000,
  indexedWords: 50,
  /** The start of a number or word that a search compares. */
  indexedLength: 40,
  /** The text of a search. */
  searchLength: 300,
  /** The reason for a correction. */
  reasonLength: 500,
  /** Products on one page of a list. */
  pageSize: 10_000,
  /** For the next change. */
  waitSeconds: 60,
} as const;

/** Why a number cannot be ordered, if it cannot. */
export function quantityFault(quantity: number): string | null {
  if (Number.isInteger(quantity) && quantity >= 1 && quantity <= LIMITS.quantity) return null;
  return `A quantity must be a whole number from 1 to ${LIMITS.quantity}, not ${quantity}.`;
}
