// Large feeds whose outcome is known. The replay is slow, but families share no SKU, so each is replayed alone.
import { type DatedFeed, day } from '../support/dated-feed.ts';
import { Dice } from '../support/dice.ts';
import { type ReplayedProduct, replay } from '../support/replay.ts';

export type Heading = Pick<DatedFeed, 'source' | 'full'>;

export class Families {
  /** A day apart. They disagree on members, names, categories, stock and the order of each chain, whose rows are adjacent. */
  readonly feeds: DatedFeed[];
  readonly #families: DatedFeed[][];

  constructor(count: number, headings: Heading[]) {
    this.#families = Array.from({ length: count }, (_, family) => feedsAbout(family, headings));
    this.feeds = this.#families[0].map((feed, n) => ({
      ...feed,
      records: this.#families.flatMap((feeds) => feeds[n].records),
    }));
  }

  /** The export, ids aside, after the first `count` feeds. */
  replayed(count = this.feeds.length): ReplayedProduct[] {
    return this.#families.flatMap((feeds) => replay(feeds.slice(0, count)).products);
  }
}

function feedsAbout(family: number, headings: Heading[]): DatedFeed[] {
  const dice = new Dice(family);
  const members = [...'abcde'].map((letter) => `${String(family).padStart(5, '0')}-${letter}`);
  return headings.map((heading, n) => {
    const chain = dice.shuffled(members);
    // One member is left out: a gap in the chain, and for a full feed a product to drop.
    const records = chain.toSpliced(dice.between(0, 4), 1).map((sku) => ({
      sku,
      name: `Feed ${n}`,
      category: `Shelf ${(family + n) % 3}`,
      chain: chain.join(' <- '),
      stock: { [dice.pick(['Lyon', 'Berlin'])]: dice.between(1, 9) },
    }));
    return { ...heading, asOf: day(n + 1), records };
  });
}
