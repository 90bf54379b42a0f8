import type { ListedProduct } from '../../src/index.ts';
import type { DatedFeed } from './dated-feed.ts';
import type { Correction, Decisions } from './replay-decisions.ts';
import { covers, type ReplayLedger, type Statement } from './replay-ledger.ts';
import { netPriceIn } from './replay-prices.ts';
import { byKey, keyOf, NUMBER_COLUMNS, ORDER_COLUMNS, readRecord } from './replay-record.ts';
import { areOneName, brandsShareAWord, isPlaceholder } from './replay-words.ts';

type Offer = ListedProduct['offers'][number];

/** Corrections speak as a feed of no source. */
export const BY_HAND: DatedFeed = { source: '', asOf: '', full: false, records: [] };

/** What one SKU shows on one day, links aside: whose word counts, and which of those wins. */
export class ReplayPart {
  /** The sources that carry different parts under the number. */
  readonly colliding: string[] = [];
  readonly #key: string;
  readonly #day: string;
  readonly #ledger: ReplayLedger;
  readonly #said: Statement[];
  readonly #ranks: Record<string, number>;
  readonly #kinds: NonNullable<Decisions['kinds']>;
  readonly #corrections: Correction[];
  readonly #setAside: string[];

  constructor(key: string, day: string, ledger: ReplayLedger, { ranks = {}, kinds = {}, corrections = [] }: Decisions) {
    this.#key = key;
    this.#ledger = ledger;
    this.#day = day;
    this.#said = ledger.about(key, day);
    this.#ranks = ranks;
    this.#kinds = kinds;
    this.#corrections = corrections.filter(({ sku }) => keyOf(sku) === key);

    const brandOf = (source: string) => this.#text('brand', this.#saidBy(source));
    const branded = this.#sources().filter(brandOf);
    const clashing = branded.filter((a) => branded.some((b) => this.#clash(a, b)));
    const corrected = this.#text('brand', this.#byHand());
    const isMeant = (source: string) => corrected !== null && brandsShareAWord(corrected, brandOf(source) as string);
    if (clashing.length > 0 && branded.some(isMeant)) {
      this.#setAside = branded.filter((source) => !isMeant(source));
      return;
    }
    const opposed = clashing.filter((a) => clashing.some((b) => this.#clash(a, b) && this.#isCarriedBy(b)));
    this.#setAside = opposed.filter((source) => !this.#isCarriedBy(source));
    this.colliding = opposed.filter((source) => this.#isCarriedBy(source));
  }

  /** `null` for a source that is set aside. */
  rankOf(source: string): number | null {
    if (source === BY_HAND.source) return Number.MAX_SAFE_INTEGER;
    return this.#setAside.includes(source) ? null : (this.#ranks[source] ?? 0);
  }

  /** It must be a product. */
  shown(): Omit<ListedProduct, 'id'> {
    const heard = this.#said.filter(({ feed }) => this.#isHeard(feed.source));
    const rank = ({ feed }: Statement) => this.rankOf(feed.source) as number;
    const ranked = [...heard, ...this.#byHand()].sort((a, b) => rank(a) - rank(b));
    // A collision has no description, price or stock of its own, but for what a correction gives it.
    const collides = this.colliding.length > 0;
    const describing = collides ? this.#byHand() : ranked;
    const text = (field: string) => this.#text(field, describing);
    return {
      sku: this.#text('sku', ranked) as string,
      name: text('name'),
      brand: text('brand'),
      category: text('category'),
      type: text('type'),
      ...this.#price(describing),
      status: this.#isDiscontinued(ranked) ? 'discontinued' : 'active',
      archived: false,
      stock: collides ? {} : stockIn(heard.filter(({ feed }) => !this.#isSupplier(feed.source))),
      attributes: attributesIn(describing),
      numbers: this.#numbers(heard),
      offers: this.#sources()
        .filter((source) => this.#isHeard(source) && this.#hasOffer(source))
        .map((source) => this.#offerOf(source)),
      ...(collides && { collides }),
    };
  }

  /** What `show` lists. A sold-out warehouse is worth a line only where it is ours, and one of ours has a figure. */
  provenance(): Statement[] {
    const ours = this.#said.filter(({ feed }) => !this.#isSupplier(feed.source));
    const hasFigure = (field: string) => ours.some((other) => other.field === field && other.value !== null);
    return this.#said.filter((said) => !said.isSoldOut || (ours.includes(said) && hasFigure(said.field)));
  }

  #isDiscontinued(ranked: Statement[]): boolean {
    const corrected = this.#text('status', this.#byHand());
    if (corrected !== null) return corrected === 'discontinued';
    // A status that is corrected to nothing hides the sources' too.
    const isSaidBy = (counts: (source: string) => boolean) =>
      this.#text(
        'status',
        ranked.filter(({ feed }) => feed === BY_HAND || counts(feed.source)),
      ) === 'discontinued';
    const { listings } = this.#ledger;
    const heard = listings.sources().filter((source) => this.#isHeard(source));
    const suppliers = heard.filter((source) => this.#isSupplier(source));
    const isOther = (source: string) => heard.includes(source) && !suppliers.includes(source);
    const offering = suppliers.filter((source) => this.#hasOffer(source) && !this.#hasEnded(source));
    // A source of no stated kind still has its say against a supplier, by rank and age.
    if (offering.length > 0)
      return isSaidBy((one) => this.#kinds[one] === 'own') || isSaidBy((one) => isOther(one) || offering.includes(one));
    if (isSaidBy(isOther) || listings.isDelisted(this.#key, isOther)) return true;
    const isListedByOthers = heard.some((source) => isOther(source) && listings.isOnList(source, this.#key));
    return !isListedByOthers && suppliers.some((source) => this.#hasEnded(source));
  }

  #hasEnded(source: string): boolean {
    const isDropped = this.#ledger.listings.hasDropped(source, this.#key);
    return isDropped || this.#text('status', this.#saidBy(source)) === 'discontinued';
  }

  /** Those of all sources, unless they are corrected. */
  #numbers(heard: Statement[]): ListedProduct['numbers'] {
    return NUMBER_COLUMNS.flatMap((kind) => {
      const [corrected, stated] = [this.#byHand(), heard].map((all) => all.filter(({ field }) => field === kind));
      const lists = (corrected?.length ? corrected : (stated ?? [])).map(({ value }) => String(value ?? ''));
      return [...new Set(lists.flatMap(numbersIn))].sort().map((number) => ({ kind, number }));
    });
  }

  #price(ranked: Statement[]): Pick<ListedProduct, 'price' | 'currency'> {
    const prices = ranked.filter(({ field }) => field === 'price');
    const isOut = (source: string) =>
      this.#isSupplier(source) ? this.#hasEnded(source) : this.#ledger.listings.hasDropped(source, this.#key);
    const current = prices.filter(({ feed }) => !isOut(feed.source));
    const winner = (current.some(({ value }) => value !== null) ? current : prices).at(-1);
    const { price } = netPriceIn(ranked.filter(({ feed }) => feed.source === winner?.feed.source));
    const corrected = (field: string) => this.#corrections.find((correction) => correction.field === field);
    if (!winner || corrected('currency')) return { price, currency: this.#text('currency', ranked) };
    if (corrected('price')) return { price, currency: corrected('price')?.currency ?? null };
    return { price, currency: this.#text('currency', this.#saidBy(winner.feed.source)) };
  }

  #offerOf(source: string): Offer {
    const own = this.#saidBy(source);
    const text = (field: string) => this.#text(field, own);
    const brand = text('brand');
    const terms = ORDER_COLUMNS.filter((term) => text(term) !== null).map((term) => [term, Number(text(term))]);
    const attributes = attributesIn(own);
    const announced = this.#ledger.prices.announced(this.#key, source, this.#day);
    return {
      source: keyOf(source),
      name: text('name'),
      ...(brand !== null && { brand }),
      ...netPriceIn(own),
      stock: stockIn(own),
      status: text('status') === 'discontinued' ? 'discontinued' : 'active',
      ...Object.fromEntries(terms),
      ...(Object.keys(attributes).length > 0 && { attributes }),
      ...(announced.length > 0 && { announced }),
    };
  }

  #hasOffer(source: string): boolean {
    return this.#sources().includes(source) && this.#isCarriedBy(source);
  }

  #isSupplier(source: string): boolean {
    return this.#kinds[source] === 'supplier';
  }

  #clash(a: string, b: string): boolean {
    const both = (field: string) => [a, b].flatMap((source) => this.#text(field, this.#saidBy(source)) ?? []);
    const [brands, names] = [both('brand'), both('name')] as [[string, string], [string, string]];
    const shared = (kind: string) => {
      const [ours = [], theirs = []] = both(kind).map(numbersIn);
      return ours.filter((number) => theirs.includes(number));
    };
    const isShownToBeOne =
      (names.length === 2 && areOneName(...names)) ||
      shared('ean').some((barcode) => !isPlaceholder(barcode)) ||
      shared('mpn').some((number) => keyOf(number) !== this.#key);
    return !brandsShareAWord(...brands) && !isShownToBeOne;
  }

  #isCarriedBy(source: string): boolean {
    const { listings } = this.#ledger;
    if (listings.hasListed(source, this.#key)) return !listings.hasDropped(source, this.#key);
    return winners(this.#saidBy(source), 'stock:').length > 0;
  }

  #isHeard(source: string): boolean {
    return this.rankOf(source) !== null;
  }

  /** Those that have a sound row for it. */
  #sources(): string[] {
    return [...new Set(this.#said.map(({ feed }) => feed.source))].sort(byKey);
  }

  #saidBy(source: string): Statement[] {
    return this.#said.filter(({ feed }) => feed.source === source);
  }

  #byHand(): Statement[] {
    return this.#corrections
      .flatMap(({ field, value }) => readRecord({ [field.replace('attribute:', '')]: value }).values.slice(0, 1))
      .map(([field, value]) => ({ feed: BY_HAND, key: this.#key, field, value }));
  }

  #text(field: string, statements: Statement[]): string | null {
    return (statements.findLast((said) => said.field === field)?.value ?? null) as string | null;
  }
}

/** Of each member of a family the last statement, unless that empties it. */
function winners(statements: Statement[], family: string): Statement[] {
  const last = (field: string) => statements.findLast((said) => covers(said.field, field));
  return statements.filter((said) => covers(family, said.field) && said.value !== null && said === last(said.field));
}

function numbersIn(list: string): string[] {
  return list.split(/[;|]/).flatMap((number) => number.trim() || []);
}

function attributesIn(statements: Statement[]): Record<string, string> {
  return Object.fromEntries(
    winners(statements, 'attribute:').map(({ field, value }) => [field.split(/:(.*)/)[1], value]),
  );
}

function stockIn(statements: Statement[]): Record<string, number> {
  return Object.fromEntries(winners(statements, 'stock:').map(({ warehouse, value }) => [warehouse, value]));
}
