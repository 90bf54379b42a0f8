/**
 * A feed that gives the whole chain on every row repeats each link once for each member, and names most SKUs before
 * their own rows come. Taken row by row, that would write every item several times.
 *
 * So a member's row writes only its own link. A chain is *open* while some members have had no row, and *stated* once
 * all have. When the feed ends, the links of the members that never came are written for the row that opened the chain.
 * Whatever does not fit this, or the bounds on memory, is written whole and at once, which costs only time.
 */
import type { Columns, Place, Row } from '../../model/row.ts';
import type { Entry, SplitRow } from './row-edit.ts';

/** One bit for each member. */
const LONGEST_OPEN_CHAIN = 30;
const MOST_OPEN_LENGTH = 8_000_000;
const MOST_KNOWN_LENGTH = 12_000_000;

/** As little as will do, since there may be tens of thousands. */
interface OpenChain extends Place, SplitRow {
  missing: number;
  position: number;
  columns: Columns;
  /** As JSON, should the row be rejected after all. */
  original: string;
}

export class ChainLedger {
  /** By their members, a line each. `null` for one that is stated. */
  readonly #chains = new Map<string, OpenChain | null>();
  #openLength = 0;
  #knownLength = 0;
  /** Where rows give only their predecessors, no member will come and state its own link. */
  #rowsNameSuccessors = false;

  /** Whether the row need write only what it says of its own SKU. */
  covers(entry: Entry, row: Row): boolean {
    const { chain, sku } = row;
    if (!chain || sku === null || !statesOnlyItsChain(row, chain) || !chain.includes(sku)) return false;
    this.#rowsNameSuccessors ||= chain.at(-1) !== sku;
    const text = chain.join('\n');
    const known = this.#chains.get(text);
    if (known === undefined) return this.#begin(text, entry, row, chain);
    if (known) {
      known.missing &= othersThan(sku, chain);
      if (known.missing === 0) this.#close(text, known);
    }
    return true;
  }

  /** The rest of each row that opened a chain, as a row of links only. */
  *remainders(): Iterable<Entry> {
    for (const [text, open] of this.#chains) {
      if (!open) continue;
      const { file, line, columns, missing, position } = open;
      const chain = text.split('\n');
      const hops = chain.slice(1).map((next, at) => ({ old: chain[at] as string, new: next }));
      const links = hops.filter((_, at) => missing & (1 << at));
      const original = JSON.parse(open.original);
      const row = { file, line, sku: null, columns, fields: {}, attributes: null, stock: null, links, chain, original };
      yield { row, line: position, outcome: 'unchanged', rejection: null, split: open };
    }
  }

  #begin(text: string, entry: Entry, { file, line, columns, sku, original: cells }: Row, chain: string[]): boolean {
    if (!this.#rowsNameSuccessors || this.#knownLength >= MOST_KNOWN_LENGTH) return false;
    this.#knownLength += text.length;
    if (chain.length > LONGEST_OPEN_CHAIN || this.#openLength >= MOST_OPEN_LENGTH) {
      this.#chains.set(text, null);
      return false;
    }
    const original = JSON.stringify(cells ?? '');
    const missing = othersThan(sku as string, chain);
    const open = { file, line, columns, original, missing, position: entry.line, countedAs: null };
    this.#openLength += original.length;
    this.#chains.set(text, open);
    entry.split = open;
    return true;
  }

  #close(text: string, open: OpenChain): void {
    this.#chains.set(text, null);
    this.#openLength -= open.original.length;
  }
}

/** A link with terms belongs to its line, and so repeats no other. */
function statesOnlyItsChain({ links }: Row, chain: readonly string[]): boolean {
  const isHop = links.every((link, at) => link.old === chain[at] && link.new === chain[at + 1] && !link.terms);
  return isHop && links.length === chain.length - 1;
}

function othersThan(sku: string, chain: readonly string[]): number {
  return chain.reduce((bits, member, at) => (member === sku ? bits : bits | (1 << at)), 0);
}
