/**
 * A SKU's successors are one field. Its value in a feed is every successor that the feed names, and a newer feed
 * replaces it, from the day on which that feed's links begin to count.
 */
import { type Contribution, type LinkStatement, rankOf, WITHDRAWN } from '../items/facts.ts';
import { byKey, type Key, keyOf } from '../keys.ts';
import { appended } from '../lists.ts';
import { NEVER, precedenceOf, type Stamp, timeIn } from '../merging/stamps.ts';
import type { Day } from '../rows/row.ts';
import type { StatedLink } from '../schemas/index.ts';
import { addDays, dayOf } from '../time.ts';

/** A stated link to a successor, and the days on which it counts. */
export interface Link {
  readonly key: Key;
  readonly sku: string;
  readonly quantity: number;
  readonly kind: 'or' | 'and';
  readonly twoWay: boolean;
  /** The first day on which it counts. */
  readonly from: Day | null;
  /** The last day on which it does. */
  readonly until: Day | null;
}

const ALWAYS: Day = '';
/** How feeds write "no end". */
const LAST_DAY: Day = '9999-12-31';

export function countsOn(link: Link, day: Day): boolean {
  return (link.from === null || link.from <= day) && (link.until === null || day <= link.until);
}

/** The days on which one of the links begins to count, or has ceased to. */
export function turningDaysOf(links: readonly Link[]): Day[] {
  const days: Day[] = [];
  for (const { from, until } of links) {
    if (from !== null) days.push(from);
    if (until !== null) days.push(addDays(until, 1));
  }
  return days.length > 1 ? [...new Set(days)] : days;
}

/** Returns `held` itself where `incoming` adds nothing. */
export function mergeLinks(
  held: readonly LinkStatement[],
  incoming: readonly LinkStatement[],
): readonly LinkStatement[] {
  if (incoming.length === 0) return held;
  if (held.length === 0) return incoming;
  const [own, other] = [onlyPlain(held), onlyPlain(incoming)];
  if (own && other) return other.feed < own.feed || (other.feed === own.feed && other.to === own.to) ? held : incoming;
  const [heldWords, incomingWords] = [wordsIn(held), wordsIn(incoming)];
  const news = incomingWords.filter(
    ({ feed, text }) => !heldWords.some((word) => word.feed === feed && word.text === text),
  );
  const words = heldWords.filter(({ feed }) => !news.some((word) => word.feed === feed)).concat(news);
  const standing = words.filter((older) => !words.some((newer) => newer.feed > older.feed && replaces(newer, older)));
  return news.some((word) => standing.includes(word)) ? standing.flatMap(({ links }) => links) : held;
}

/** The usual case, in which the newer simply wins. */
function onlyPlain(links: readonly LinkStatement[]): LinkStatement | undefined {
  return links.length === 1 && !links[0]?.terms ? links[0] : undefined;
}

/** All that one feed says of a SKU's successors. */
interface Word {
  feed: Stamp;
  links: LinkStatement[];
  text: string;
  /** The text without first days, where every link has one. */
  subject: string | null;
}

function wordsIn(statements: readonly LinkStatement[]): Word[] {
  const byFeed = new Map<Stamp, LinkStatement[]>();
  for (const link of statements) byFeed.set(link.feed, appended(byFeed.get(link.feed) ?? null, link));
  const textOf = (parts: unknown[]): string =>
    parts
      .map((part) => JSON.stringify(part))
      .sort()
      .join();
  return [...byFeed].map(([feed, links]) => ({
    feed,
    links,
    text: textOf(links.map(({ to, terms }) => [to, terms])),
    subject: links.every(({ terms }) => terms?.from)
      ? textOf(links.map(({ to, terms }) => [keyOf(to || ''), { ...terms, from: undefined }]))
      : null,
  }));
}

/**
 * Dated links leave the earlier ones for the days before them, unless they only state those again: some suppliers
 * give the day of the feed as every link's first. The relation is transitive, so the order of merging does not show.
 */
function replaces(newer: Word, older: Word): boolean {
  if (newer.subject === null || newer.text === older.text) return true;
  return newer.subject === older.subject && newer.links.every((link) => startOf(link) <= dayOf(timeIn(newer.feed)));
}

function startOf(link: LinkStatement): Day {
  return link.terms?.from ?? ALWAYS;
}

function dayAfterEndOf({ terms }: LinkStatement): Day {
  return terms?.until === undefined || terms.until === LAST_DAY ? ALWAYS : addDays(terms.until, 1);
}

/** One source's word on a day: the statements of its newest feed that has begun to count. */
function statedOn(contribution: Contribution, day: Day): LinkStatement[] {
  let newest = NEVER;
  for (const link of contribution.links) {
    if (link.feed > newest && startOf(link) <= day) newest = link.feed;
  }
  return contribution.links.filter((link) => link.feed === newest && link.to !== WITHDRAWN && startOf(link) <= day);
}

/** Each source's word on a day, the one that counts first. */
export function wordsOn(contributions: readonly Contribution[], day: Day): { source: Key; links: LinkStatement[] }[] {
  const precedence = ({ source, links }: { source: Key; links: LinkStatement[] }): string =>
    precedenceOf((links[0] as LinkStatement).feed, source);
  return contributions
    .map((contribution) => ({
      source: contribution.source,
      rank: rankOf(contribution),
      links: statedOn(contribution, day),
    }))
    .filter(({ links }) => links.length > 0)
    .sort((a, b) => b.rank - a.rank || (precedence(a) > precedence(b) ? -1 : 1));
}

/** Every link that counts on some day, by key and then by day. */
export function timelineOf(contributions: readonly Contribution[]): Link[] {
  const only = contributions.length === 1 ? contributions[0]?.links : undefined;
  if (only && only.length <= 1 && !only[0]?.terms)
    return typeof only?.[0]?.to === 'string' ? [linkOf(only[0], null)] : [];

  const statements = contributions.flatMap(({ links }) => links);
  const days = new Set(statements.flatMap((link) => [startOf(link), dayAfterEndOf(link)]));
  const timeline: Link[] = [];
  const dated = new Set(statements.filter(({ terms }) => terms?.from).map(identityOf));
  let open = new Map<LinkStatement, Day>();
  for (const day of [...days].sort()) {
    // A row that merely names a link, as every row of a chain does, takes nothing from the date that another gives it.
    const counting = (wordsOn(contributions, day)[0]?.links ?? []).filter(
      (link) => link.terms || dated.size === 0 || !dated.has(identityOf(link)),
    );
    const next = new Map<LinkStatement, Day>();
    for (const link of oneForEachSuccessor(counting)) {
      if (link.terms?.until === undefined || day <= link.terms.until) next.set(link, open.get(link) ?? day);
    }
    for (const [link, since] of open) if (!next.has(link)) timeline.push(linkOf(link, addDays(day, -1), since));
    open = next;
  }
  for (const [link, since] of open) timeline.push(linkOf(link, null, since));
  return timeline.sort(byKey);
}

function identityOf({ feed, to }: LinkStatement): string {
  return `${feed} ${keyOf(to || '')}`;
}

/** Of a feed's statements about one successor, the one that began last counts. */
function oneForEachSuccessor(links: readonly LinkStatement[]): Iterable<LinkStatement> {
  const latest = new Map<Key, LinkStatement>();
  for (const link of links) {
    if (typeof link.to !== 'string') continue;
    const rival = latest.get(keyOf(link.to));
    if (!rival || startOf(link) > startOf(rival)) latest.set(keyOf(link.to), link);
  }
  return latest.values();
}

function linkOf(statement: LinkStatement, until: Day | null, since = startOf(statement)): Link {
  const sku = statement.to as string;
  const { terms } = statement;
  return {
    key: keyOf(sku),
    sku,
    quantity: terms?.quantity ?? 1,
    kind: terms?.kind ?? 'or',
    twoWay: terms?.twoWay ?? false,
    from: since === ALWAYS ? null : since,
    until,
  };
}

export function sameLinks(a: readonly Link[], b: readonly Link[]): boolean {
  return a.length === b.length && a.every((link, at) => sameLink(link, b[at] as Link));
}

function sameLink(a: Link, b: Link): boolean {
  const sameTerms = a.quantity === b.quantity && a.kind === b.kind && a.twoWay === b.twoWay;
  return a.sku === b.sku && sameTerms && a.from === b.from && a.until === b.until;
}

/** A link under the names of a feed's fields. */
export function statedLinkOf({ sku, quantity, kind, from, until, twoWay }: Link): StatedLink {
  return {
    successor: sku,
    link_quantity: quantity,
    link_kind: kind,
    link_from: from,
    link_until: until,
    link_two_way: twoWay,
  };
}
