/** The limits are the same on every store, so that a catalog can move between stores. Lengths count UTF-16 units. */
export const LIMITS = {
  /** A SKU, or the name of a sequence. */
  skuLength: 100,
  /** A category, type, warehouse, source or attribute name. */
  labelLength: 1000,
  /** The values of one row, with the names of its attributes and warehouses. */
  rowLength: 100_000,
  /**
   * The JSON of all that is stored about one SKU, from every source. This much fits one table storage entity, whether
   * that is measured in UTF-16 or in UTF-8.
   */
  itemLength: 300_000,
  /** Successors that one source names for one SKU. */
  successors: 1000,
  /** How many of a SKU's former successors find it as their predecessor on a past day. */
  formerSuccessors: 2000,
  /** SKUs in an item's denormalised copy of its chain. */
  chainCopy: 100,
  /** Pieces in one line of an order. */
  quantity: 1_000_000_000,
  /** Parts in a `replacement` tree. A part's direct successors are always named, even where they are more. */
  replacementParts: 100,
  /** SKUs in each of an exported product's chain answers. */
  exportedAnswers: 100,
  /** Members of a family that `show` lists. */
  familyMembers: 20_000,
  /** Candidates, and equivalents, of one number. */
  relatedParts: 100,
  /** How many of the parts that share a number are read, to find those in stock among them. */
  sharingParts: 1000,
  /** How many of a product's other numbers a search can find it by. */
  indexedNumbers: 1000,
  /** How many words of a product's name a search can find it by. */
  indexedWords: 50,
  /** A search compares only this many characters of each number or word. */
  indexedLength: 40,
  /** How many longer words a search finds one of its words in. */
  compoundWords: 200,
  /** In a catalog with more numbers than this, a search does not look inside them. */
  scannedNumbers: 20_000_000,
  /** The text of a search. */
  searchLength: 300,
  /** The name of whoever makes a change, and so of a token. */
  personLength: 100,
  /** Named tokens. They share one record, so that a request is checked with one read. */
  tokens: 500,
  /** The reason for a correction. */
  reasonLength: 500,
  /** Products on one page of a list. */
  pageSize: 10_000,
  /** How long one call to the change feed may wait for the next change. */
  waitSeconds: 60,
} as const;

/** Returns the message for a quantity that cannot be ordered, or `null` for one that can. */
export function quantityFault(quantity: number): string | null {
  if (Number.isInteger(quantity) && quantity >= 1 && quantity <= LIMITS.quantity) return null;
  return `A quantity must be a whole number from 1 to ${LIMITS.quantity}, not ${quantity}.`;
}
