// Feeds that fight over a handful of SKUs, so that most rows contradict another.
import { type DatedFeed, day, type PlainRecord } from './dated-feed.ts';
import { Dice } from './dice.ts';

export interface Scenario {
  /** Oldest first, each with a time of its own. */
  feeds: DatedFeed[];
  /** Every SKU that the feeds may name. */
  skus: string[];
}

export interface ScenarioSize {
  maxSkus?: number;
  maxFeeds?: number;
  maxRows?: number;
}

const STEMS = ['Ab', 'Cd/', 'Éf#', 'Gh-0', 'Ij_'];
const SOURCES = ['acme', 'acme', 'bolt', 'bolt', 'crank'];
const WAREHOUSES = ['Berlin', 'BERLIN', 'Lyon', 'austin'];
const QUANTITIES = [0, 1, 4, 25];
export const VALUES: Record<string, readonly unknown[]> = {
  name: ['Pump', 'Valve', 'hose'],
  category: ['Cooling', 'cooling', 'Brakes'],
  type: ['spare', 'kit'],
  price: ['7', '12.50', 9.99],
  currency: ['EUR', 'USD'],
  status: ['active', 'discontinued'],
  colour: ['red', 'blue'],
  finish: ['matt', 'gloss'],
};

/** Some of the brands are one, and so are some of the names. Only the first barcode is no placeholder. */
export const BRANDED_VALUES: typeof VALUES = {
  ...VALUES,
  name: ['Pump', 'Waterpump', 'Water pump', 'Oil filter', 'Air filter'],
  brand: ['Bosch', 'Robert Bosch GmbH', 'Mann GmbH', 'Mann GmbH', 'T.R.W.', 'TRW'],
  ean: ['4006381333931', '4006381333931', '4006381333932', '2222222222222'],
  mpn: ['W-712', 'W-712', 'Ab0'],
};

const NUMBERS: typeof VALUES = {
  ean: ['4006381333931', '036000291452'],
  oe: ['06A-121', '11517', '11517 | 8E0-698', '06A-121;7701'],
};

const TERMS: Record<string, readonly unknown[]> = {
  link_quantity: [1, 2, 3],
  link_kind: ['or', 'and'],
  link_from: ['2020-01-01', '2020-01-03', '2021-06-01', '2998-01-01', '2999-01-01'],
  link_until: ['2021-12-31', '2998-06-01', '9999-12-31'],
  link_two_way: [true, false],
};

export function randomScenario(seed: number, { maxSkus = 6, maxFeeds = 8, maxRows = 6 }: ScenarioSize = {}): Scenario {
  const dice = new Dice(seed);
  const skus = randomSkus(dice, maxSkus);
  const maker = new RecordMaker(dice, skus);
  const numberDice = new Dice(seed + 1);
  const feeds = dice.several(2, maxFeeds, (index) => {
    const records = maker.records(maxRows).map((record) => withNumbers(record, numberDice));
    return { source: dice.pick(SOURCES), asOf: day(index + 1), full: dice.chance(45), records };
  });
  return { feeds, skus };
}

function withNumbers(record: PlainRecord, dice: Dice): PlainRecord {
  const kinds = Object.entries(NUMBERS).filter(() => 'sku' in record && dice.chance(30));
  return {
    ...record,
    ...Object.fromEntries(kinds.map(([kind, lists]) => [kind, dice.pick([...lists, ...lists, '', null])])),
  };
}

export function randomSkus(dice: Dice, most: number): string[] {
  return dice.several(2, most, (index) => `${STEMS[index % STEMS.length]}${index}`);
}

/** The same feeds in another order, some of them twice. */
export function shuffledWithRepeats(feeds: readonly DatedFeed[], seed: number): DatedFeed[] {
  const dice = new Dice(seed);
  return dice.shuffled([...feeds, ...feeds.filter(() => dice.chance(25))]);
}

/** Records that each have columns of their own. */
export class RecordMaker {
  readonly #dice: Dice;
  readonly #skus: readonly string[];
  readonly #values: typeof VALUES;

  constructor(dice: Dice, skus: readonly string[], values = VALUES) {
    this.#values = values;
    this.#dice = dice;
    this.#skus = skus;
  }

  records(most: number): PlainRecord[] {
    const dice = this.#dice;
    const makers = [() => this.#product(), () => this.#stockOnly(), () => this.#linksOnly()] as const;
    const mixed = () => (dice.chance(70) ? makers[0] : dice.pick(makers))();
    return dice.several(1, most, dice.chance(60) ? mixed : dice.pick(makers));
  }

  #product(): PlainRecord {
    const dice = this.#dice;
    const record: PlainRecord = { sku: this.#sku() };
    for (const [column, values] of Object.entries(this.#values)) {
      if (dice.chance(35)) record[column] = this.#orNothing(dice.pick(values));
    }
    if (dice.chance(10)) record.attributes = dice.pick([null, null, {}, { size: 'M' }, { size: null }]);
    if (dice.chance(30)) Object.assign(record, this.#stock());
    if (dice.chance(30)) record.successor = this.#orNothing(this.#skuList());
    if (dice.chance(12)) record.predecessor = dice.chance(20) ? '' : this.#skuList();
    if (dice.chance(12)) record.chain = dice.chance(20) ? '' : this.#chain();
    if (record.successor && !('predecessor' in record || 'chain' in record)) Object.assign(record, this.#terms());
    if (dice.chance(8)) record.price = 'abc';
    return record;
  }

  #stockOnly(): PlainRecord {
    return { sku: this.#sku(), ...this.#stock() };
  }

  #linksOnly(): PlainRecord {
    return this.#dice.chance(40) ? { chain: this.#chain() } : { predecessor: this.#sku(), successor: this.#skuList() };
  }

  #terms(): PlainRecord {
    const stated = Object.entries(TERMS).filter(() => this.#dice.chance(35));
    const terms = Object.fromEntries(stated.map(([term, values]) => [term, this.#dice.pick(values)]));
    if (terms.link_from && `${terms.link_until}` < `${terms.link_from}`) terms.link_until = terms.link_from;
    return terms;
  }

  #sku(): string {
    const sku = this.#dice.pick(this.#skus);
    return this.#dice.pick([sku, sku, sku.toUpperCase(), ` ${sku.toLowerCase()} `, sku.normalize('NFD')]);
  }

  #skuList(): string | string[] {
    const skus = this.#dice.several(1, this.#dice.chance(30) ? 3 : 1, () => this.#sku());
    return this.#dice.chance(30) ? skus : skus.join(this.#dice.pick([', ', ';', ' | ']));
  }

  #chain(): string | string[] {
    const skus = this.#dice.several(2, 4, () => this.#sku());
    return this.#dice.chance(30) ? skus : skus.join(this.#dice.pick([' <- ', '->']));
  }

  #stock(): PlainRecord {
    const dice = this.#dice;
    const quantity = () => this.#orNothing(dice.pick(QUANTITIES));
    if (dice.chance(12)) return { stock: null };
    if (dice.chance(20)) return { quantity: quantity() };
    if (dice.chance(50)) return { warehouse: dice.pick(WAREHOUSES), quantity: quantity() };
    return { stock: { [dice.pick(['Berlin', 'BERLIN'])]: quantity(), [dice.pick(['Lyon', 'austin'])]: quantity() } };
  }

  #orNothing(value: unknown): unknown {
    return this.#dice.chance(30) ? this.#dice.pick(['', '', null, '(none)']) : value;
  }
}
