import assert from 'node:assert/strict';
import { expectedAnswers } from '../feeds/expected.ts';
import type { Feed } from '../feeds/feed.ts';
import { describe, eanOf, type Part, skuOf } from '../feeds/part.ts';
import { chainOf, ordinaryRange } from '../feeds/range.ts';
import { type Lookup, type Timing, timeLookups } from '../jobs/finding.ts';
import { importWithRelease } from '../jobs/migration.ts';
import { measureImport } from '../measure.ts';
import { atMost, counted, figure, ratio, type Target } from '../report/figure.ts';
import { SQL_STORES, type Suite } from '../suite.ts';

const PRODUCTS = 1_000_000;
const RARE_WORD = 'tungsten';
const RARE_NAMES = 5;
/** What a search gives unless it has a limit. */
const MATCHES = 10;

interface Case extends Pick<Lookup, 'call' | 'texts'> {
  label: string;
  target?: Target | undefined;
  verify(answer: string[], at: number): void;
}

export const suite: Suite = {
  title: 'Finding',
  stores: SQL_STORES,
  optionsOf: ({ release }) => (release ? ['--release <checkout>'] : []),

  async measure(rig) {
    const range = ordinaryRange(rig.scaled(PRODUCTS));
    const rare = range.listed.slice(0, RARE_NAMES);
    const names = new Map(rare.map((part) => [part, `${describe(part).name}, ${RARE_WORD}`]));
    const feed = rig.feed({ range, names, eans: true });
    const cases = casesOf(feed);
    const { result } = await rig.inEmptyStore(async (url) => {
      await measureImport(url, feed);
      const lookups: Lookup[] = cases.map(({ call, texts }) => ({ call, texts, url }));
      const { release } = rig;
      if (!release) return timeLookups({ lookups });
      return rig.inEmptyStore(async (old) => {
        await importWithRelease({ release, url: old, file: feed.file });
        return timeLookups({ lookups: [...lookups, { ...(lookups[0] as Lookup), url: old, release }] });
      });
    });
    const [{ secondsEach: resolveSeconds }, released] = [result[0] as Timing, result[cases.length]];
    released?.answers.forEach((cases[0] as Case).verify);
    return cases.flatMap(({ label, target, verify }, at) => {
      const { secondsEach, answers } = result[at] as Timing;
      answers.forEach(verify);
      const time = figure(label, secondsEach * 1e6, 'µs');
      if (at > 0) return [time, ratio('against `resolve`', secondsEach / resolveSeconds, target)];
      return released ? [time, ratio('against the release', secondsEach / released.secondsEach, atMost(1.5))] : [time];
    });
  },
};

/** The first is the one that the others are compared with. */
function casesOf(feed: Feed): Case[] {
  const oldest = feed.parts.filter((part) => {
    const chain = chainOf(feed.range, part);
    return chain.length === 4 && chain[0] === part && chain.every(feed.range.isListed);
  });
  // Different parts, so that neither kind finds the other's in a cache.
  const half = Math.floor(oldest.length / 2);
  return [
    {
      label: `\`resolve\` among ${counted(feed.parts.length)} products`,
      ...resolving(feed, oldest.slice(half), skuOf),
    },
    { label: '`resolve` of an EAN', target: atMost(2), ...resolving(feed, oldest.slice(0, half), eanOf) },
    { label: `Search for a word in ${RARE_NAMES} names`, target: atMost(50), ...searching(feed, [RARE_WORD]) },
    { label: 'Search for a word in an eighth of the names', target: atMost(50), ...searching(feed, ['pump']) },
    { label: 'Search for two common words', ...searching(feed, ['brass', 'pump']) },
  ];
}

function resolving(feed: Feed, parts: Part[], numberOf: (part: Part) => string): Omit<Case, 'label'> {
  return {
    call: 'resolve',
    texts: parts.map(numberOf),
    verify(answer, at) {
      const part = parts[at] as Part;
      assert.deepEqual(answer, [skuOf(part), ...expectedAnswers(feed, part).current]);
    },
  };
}

function searching(feed: Feed, words: string[]): Omit<Case, 'label'> {
  return {
    call: 'search',
    texts: [words.join(' ')],
    verify(answer) {
      const matching = feed.parts.filter((part) => {
        const name = (feed.names.get(part) ?? describe(part).name).toLowerCase();
        return words.every((word) => name.includes(word));
      });
      const skus = new Set(matching.map(skuOf));
      assert.deepEqual(
        answer.filter((sku) => !skus.has(sku)),
        [],
      );
      assert.equal(new Set(answer).size, Math.min(MATCHES, skus.size));
    },
  };
}
