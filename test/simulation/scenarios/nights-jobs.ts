import type { Dice } from '../../support/dice.ts';
import type { Mirror } from '../../support/mirror.ts';
import { randomCorrection, randomKind, randomRank } from '../../support/random-decisions.ts';
import { corrector, kindSetter, ranker, remover } from '../deciding-jobs.ts';
import { type FeedFile, otherReadingsOf } from '../feeds/feed-file.ts';
import type { Nights } from '../feeds/nights.ts';
import {
  archiver,
  checker,
  expirer,
  follower,
  idDrawer,
  importer,
  type Job,
  meddler,
  type Recovery,
  reader,
  reviewer,
  undoer,
} from '../jobs.ts';
import type { Edit } from '../testimony.ts';

/** About as many ticks as an import takes alone. */
const IMPORT_TICKS = 40;

/**
 * Who runs in a seed, and when. Rows are skipped only where feeds come in order, so most do, with gaps that range from
 * none to several imports. Each seed has few kinds of trouble, since one often repairs or hides what another did.
 */
export function jobsOfNights({ feeds, skus, isDuel }: Nights, mirror: Mirror, dice: Dice, force: boolean): Job[] {
  const gap = IMPORT_TICKS * dice.pick([0.2, 1, 2, 4]);
  const end = gap * (feeds.length + 1);
  const lateness = dice.pick([0, 20, 40]);
  const twins = dice.pick([0, 0, 20, 50]);
  const sharding = dice.pick([0, 0, 30]);
  const undoing = dice.pick([0, 0, 20, 40]);
  const rereading = dice.pick([0, 0, 0, 25]);
  const corrects = dice.chance(25);
  const tellsKinds = dice.chance(50);

  const from = (tick: number, job: Job): Job => ({ ...job, startsAt: dice.between(tick, Math.max(tick, end)) });
  const soonAfter = (tick: number, job: Job): Job => ({ ...job, startsAt: tick + dice.between(0, gap) });
  const recovery = () => dice.pick<Recovery>(['repeat', 'finish']);
  const waits = () => dice.several(2, 4, () => dice.between(0, end / 2));

  function importersOf(feed: FeedFile): Job[] {
    const answer = tellsKinds && dice.chance(10) ? { kind: randomKind(dice) } : {};
    if (!dice.chance(sharding)) return [importer(feed, recovery(), { force, ...answer })];
    const shards = dice.between(2, 3);
    return Array.from({ length: shards }, (_, index) =>
      importer(feed, recovery(), { force, shard: `${index + 1}/${shards}` }),
    );
  }

  function jobsFor(feed: FeedFile, index: number): Job[] {
    const due = dice.chance(lateness) ? dice.between(index * gap, end) : index * gap;
    const undoers = (meant: FeedFile, percent: number) =>
      dice.chance(percent) ? dice.several(1, dice.chance(20) ? 2 : 1, () => from(due, undoer(meant, recovery()))) : [];
    // Each further import of an undated file may be a feed of its own, so it gets only one.
    if (feed.isUndated) return [soonAfter(due, importer(feed, 'finish', { force })), ...undoers(feed, undoing)];
    // A number that is unknown leads to its prefixed product, so a correction could end up on either.
    const ways = otherReadingsOf(feed).filter(({ prefix }) => !(prefix && corrects));
    const readings = dice.chance(rereading) ? dice.shuffled(ways).slice(0, dice.pick([1, 1, 2])) : [];
    return [
      ...importersOf(feed).map((job) => soonAfter(due, job)),
      ...(dice.chance(twins) ? importersOf(feed).map((job) => soonAfter(due, job)) : []),
      ...undoers(feed, undoing),
      ...readings.flatMap((other) => [from(due, importer(other, recovery(), { force })), ...undoers(other, 40)]),
    ];
  }

  function drawer(): Job {
    const counts = dice.several(2, 6, () => dice.pick([1, 1, 1, 2, 5]));
    return idDrawer(counts, { block: dice.between(1, 4), prefetch: dice.chance(70) });
  }

  const sources = [...new Set(feeds.map(({ source }) => source))];
  const ranking = () =>
    from(
      0,
      ranker(
        dice.pick(sources),
        dice.several(1, 2, () => randomRank(dice)),
        dice.between(0, end),
      ),
    );

  /** Rows that are skipped while the ranks differ must count again once they are equal. */
  const rankingForAWhile = () => ranker(dice.pick(sources), [dice.pick([-1, 1]), 0], dice.between(end / 4, end));

  /** A kind may be there before the first feed, come among the feeds or after them, and be changed again. */
  function tellingKinds(source: string): Job {
    const kinds = dice.several(1, 3, () => randomKind(dice));
    const job = kindSetter(source, kinds, dice.between(0, end));
    return dice.chance(40) ? job : from(0, job);
  }

  function correcting(sku: string): Job {
    const corrections: Edit[] = dice.several(1, 3, () => randomCorrection(dice, sku, skus));
    const releases = corrections.filter(() => dice.chance(25)).map((edit) => ({ ...edit, value: null }));
    return from(gap, corrector([...corrections, ...releases], dice.between(0, gap)));
  }

  const archiving = () => archiver(waits(), dice.pick([2, 3, 4, 100, 100]));
  const records = feeds.flatMap((feed) => feed.records);
  const hasOldParts = records.filter(({ status }) => status === 'discontinued').length > 3;
  return [
    ...feeds.flatMap(jobsFor),
    ...(dice.chance(35) ? dice.several(1, 2, () => from(0, expirer(dice.pick([0, 0, gap, end])))) : []),
    ...(isDuel && dice.chance(60) ? [rankingForAWhile()] : []),
    ...(dice.chance(sources.length > 1 ? 35 : 5) ? dice.several(1, 2, ranking) : []),
    ...(tellsKinds ? sources.filter(() => dice.chance(75)).map(tellingKinds) : []),
    ...(dice.chance(15) ? dice.several(1, 2, () => from(gap, remover(dice.pick(sources)))) : []),
    ...(corrects ? skus.filter(() => dice.chance(60)).map(correcting) : []),
    ...(dice.chance(15) ? dice.several(1, 2, () => from(0, meddler())) : []),
    ...(dice.chance(hasOldParts ? 90 : 10) ? [archiving(), archiving(), reader(waits(), skus)] : []),
    ...(dice.chance(10) ? dice.several(2, 3, drawer) : []),
    ...(dice.chance(20) ? [checker(waits().slice(0, 2), dice.chance(30))] : []),
    ...(force ? [] : [reviewer(waits(), (feed) => feed % 3 > 0)]),
    follower(
      mirror,
      dice.several(3, 10, () => dice.between(0, end / 4)),
    ),
  ];
}
