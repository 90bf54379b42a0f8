import { day } from '../../support/dated-feed.ts';
import type { Dice } from '../../support/dice.ts';
import { BRANDED_VALUES, RecordMaker, randomSkus, VALUES } from '../../support/random-feeds.ts';
import { randomDuel } from './duel.ts';
import { type FeedFile, textOf } from './feed-file.ts';
import { randomWarehouse, Series, type Theme } from './series.ts';

export interface Nights {
  /** Oldest first. Some share a time. */
  feeds: FeedFile[];
  skus: string[];
  /** Two sources repeat themselves about the same few things. */
  isDuel?: boolean;
}

const THEMES: Theme[] = ['anything', 'anything', 'anything', 'old parts', 'stock', 'stock', 'brands', 'old brands'];

/** Nightly full feeds of up to three series, with other feeds between them, all about the same few SKUs. */
export function randomNights(dice: Dice, { maxSkus = 4, maxFeeds = 6 } = {}): Nights {
  const skus = randomSkus(dice, maxSkus);
  if (dice.chance(25)) return { feeds: randomDuel(dice, skus), skus, isDuel: true };
  return nightsAbout(dice.pick(THEMES), dice, skus, maxFeeds);
}

/** Price lists with their days and terms, and announcements between them. */
export function randomOffers(dice: Dice, { maxSkus = 3, maxFeeds = 8 } = {}): Nights {
  return nightsAbout('offers', dice, randomSkus(dice, maxSkus), maxFeeds);
}

function nightsAbout(theme: Theme, dice: Dice, skus: string[], maxFeeds: number): Nights {
  const sources = dice.pick([['acme'], ['acme', 'bolt'], ['acme', 'bolt'], ['bolt', 'bolt', 'acme', 'crank']]);
  const maker = new RecordMaker(dice, skus, theme.endsWith('brands') ? BRANDED_VALUES : VALUES);
  const newSeries = () => new Series(dice, dice.pick(sources), skus, theme);
  const main = newSeries();
  const allSeries = [main, main, ...dice.several(0, 2, newSeries)];
  const nightly = dice.pick([20, 60, 60, 80]);

  function feedAt(asOf: string, number: number): FeedFile {
    const series = dice.pick(allSeries);
    const name = `${number}.${series.format}`;
    if (dice.chance(nightly)) return { name, ...series.heading, asOf, full: true, records: series.nextNight(asOf) };
    const other = { source: dice.pick(sources), asOf, full: dice.chance(30), ...randomWarehouse(dice, theme) };
    if (theme === 'offers' && dice.chance(80)) return { name, ...other, records: newSeries().interjection(asOf) };
    if (dice.chance(nightly)) return { name, ...other, records: series.interjection(asOf) };
    return { name: `${number}.jsonl`, ...other, records: maker.records(4) };
  }

  const feeds: FeedFile[] = [];
  let today = 1;
  for (const count = dice.between(3, maxFeeds); feeds.length < count; ) {
    const feed = feedAt(day(today), feeds.length + 1);
    // The same content under the same source and time would be no other feed.
    const isRepeat = (other: FeedFile) =>
      other.source === feed.source && other.asOf === feed.asOf && textOf(other) === textOf(feed);
    if (!feeds.some(isRepeat)) feeds.push(feed);
    if (dice.chance(80)) today++;
  }
  return { feeds, skus };
}
