import assert from 'node:assert/strict';
import { expectedAnswers } from '../feeds/expected.ts';
import type { Feed } from '../feeds/feed.ts';
import { describe, eanOf, type Part, skuOf } from '../feeds/part.ts';
import { chainOf, ordinaryRange } from '../feeds/range.ts';
import { type Lookup, type Timing, timeLookups } from '../jobs/finding.ts';
import { importWithRelease } from '../jobs/migration.ts';
import { measureImport } from '../measure.ts';
import { atMost, counted, figure, ratio, type Target, under } from '../report/figure.ts';
import { SQL_STORES, type Suite } from '../suite.ts';

const PRODUCTS = 1_000_000;
const RARE_WORD = 'tungsten';
const RARE_NAMES = 15;
const COMPOUND = 'wasserpumpe';
const FEW_NAMES = 5;
/** What a search gives unless it has a limit. */
const MATCHES = 10;

interface Case extends Pick<Lookup, 'call' | 'texts'> {
  label: string;
  target?: Target | undefined;
  /** It leaves the page short, and so scans the index. Its target is a time. */
  isSlow?: boolean;
  verify(answer: string[], at: number): void;
}

export const suite: Suite = {
  title: 'Finding',
  stores: SQL_STORES,
  optionsOf: ({ release }) => (release ? ['--release <checkout>'] : []),

  async measure(rig) {
    const range = ordinaryRange(rig.scaled(PRODUCTS));
    const rare = range.listed.slice(0, RARE_NAMES + FEW_NAMES);
    const names = new Map(
      rare.map((part, at) => [part, `${describe(part).name}, ${at < RARE_NAMES ? RARE_WORD : COMPOUND}`]),
    );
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
    return cases.flatMap(({ label, target, isSlow, verify }, at) => {
      const { secondsEach, answers } = result[at] as Timing;
      answers.forEach(verify);
      if (isSlow) return figure(label, secondsEach * 1e3, 'ms', under(300));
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
    { label: 'Search for a known number', target: atMost(50), ...finding(oldest[0] as Part, skuOf) },
    { label: `Search for a word in ${RARE_NAMES} names`, target: atMost(50), ...searching(feed, [RARE_WORD]) },
    { label: 'Search for a word in an eighth of the names', target: atMost(50), ...searching(feed, ['pump']) },
    { label: 'Search for two common words', ...searching(feed, ['brass', 'pump']) },
    { label: `A short page: a word in ${FEW_NAMES} names`, isSlow: true, ...searching(feed, [COMPOUND]) },
    { label: '… a word inside that compound', isSlow: true, ...searching(feed, ['pumpe']) },
    {
      label: '… digits inside a number',
      isSlow: true,
      ...finding(oldest[0] as Part, (part) => skuOf(part).slice(3, 13)),
    },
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

function finding(part: Part, textOf: (part: Part) => string): Omit<Case, 'label'> {
  return { call: 'search', texts: [textOf(part)], verify: (answer) => assert.deepEqual(answer, [skuOf(part)]) };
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
