import type { DatedFeed } from './dated-feed.ts';
import { byKey, keyOf, type ReadRecord, type Terms } from './replay-record.ts';

interface Said {
  feed: DatedFeed;
  old: string;
  next: string | null | 'withdrawn';
  terms: Terms | null;
}

export interface ReplayedLink extends Required<Omit<Terms, 'link_from' | 'link_until'>> {
  old: string;
  successor: string;
}

/** A source's rank for a SKU, or `null` where what it says of that SKU is set aside. */
export type Ranking = (key: string, source: string) => number | null;

const fromOf = ({ terms }: Said) => terms?.link_from ?? '';

/** What feeds have said about successors. A feed replaces its source's earlier links from the day its own begin. */
export class ReplayLinks {
  /** Oldest first. */
  #said: Said[] = [];

  apply(feed: DatedFeed, rows: ReadRecord[]): void {
    const said = rows.flatMap(({ sku, links, terms, columns }): Said[] => {
      const stated = links.map(([old, next]) => ({
        feed,
        old: keyOf(old),
        next: next && keyOf(next),
        terms: next ? terms : null,
      }));
      const withdraws =
        feed.full && sku !== null && columns.includes('successors') && !stated.some(({ old }) => old === keyOf(sku));
      return withdraws ? [...stated, { feed, old: keyOf(sku), next: 'withdrawn', terms: null }] : stated;
    });
    for (const old of new Set(said.map((link) => link.old))) {
      const now = said.filter((link) => link.old === old);
      const own = this.#said.filter((link) => link.old === old && link.feed.source === feed.source);
      for (const earlier of new Set(own.map((link) => link.feed))) {
        const before = own.filter((link) => link.feed === earlier);
        if (restates(now, before)) this.#said = this.#said.filter((link) => !before.includes(link));
      }
    }
    this.#said.push(...said);
  }

  /** Every SKU that a link names, on any day, even a link that leads nowhere. */
  named(ranking: Ranking): string[] {
    return [...new Set(['', ...this.#said.map(fromOf)])].flatMap((day) =>
      this.#olds().flatMap((old) => this.#counting(old, day, ranking).flatMap(({ next }) => [old, next as string])),
    );
  }

  on(day: string, ranking: Ranking): ReplayedLink[] {
    return this.#olds().flatMap((old) => this.outOf(old, day, ranking));
  }

  outOf(old: string, day: string, ranking: Ranking): ReplayedLink[] {
    return this.#counting(old, day, ranking)
      .filter((link) => !this.#leadsNowhere(link, day, ranking))
      .map(({ next, terms }) => {
        const { link_quantity = 1, link_kind = 'or', link_two_way = false } = terms ?? {};
        return { old, successor: next as string, link_quantity, link_kind, link_two_way };
      });
  }

  /** At most one of each source. */
  feedsThatStand(old: string, day: string): DatedFeed[] {
    return [...new Set(this.#standing(old, day).map(({ feed }) => feed))];
  }

  #olds(): string[] {
    return [...new Set(this.#said.map(({ old }) => old))];
  }

  /** The links of the newest feed of the highest rank, one for each successor. */
  #counting(old: string, day: string, ranking: Ranking): Said[] {
    const rank = ({ feed }: Said) => ranking(old, feed.source);
    const standing = this.#standing(old, day)
      .filter((said) => rank(said) !== null)
      .sort((a, b) => Number(rank(a)) - Number(rank(b)));
    const newest = standing.filter(({ feed }) => feed === standing.at(-1)?.feed);
    const successors = [...new Set(newest.flatMap(({ next }) => next ?? []))].sort(byKey);
    return successors.flatMap((successor) => {
      const statements = newest.filter(({ next }) => next === successor);
      return this.#link(statements, day);
    });
  }

  /** Every source that names the successor, on any of the days for which the link goes on counting, is set aside there. */
  #leadsNowhere(link: Said, day: string, ranking: Ranking): boolean {
    const { old, next } = link;
    const isSetAside = ({ feed }: Said) => ranking(next as string, feed.source) === null;
    if (!isSetAside(link)) return false;
    const days = [...new Set([day, '', ...this.#said.map(fromOf)])].sort();
    const counts = (one: string) => this.#counting(old, one, ranking).includes(link);
    const isUnbroken = (one: string) => {
      const [first = '', last = ''] = [one, day].sort();
      return days.every((between) => between < first || between > last || counts(between));
    };
    return days
      .filter(isUnbroken)
      .flatMap((one) => this.#standing(old, one))
      .filter((said) => said.next === next && ranking(old, said.feed.source) !== null)
      .every(isSetAside);
  }

  /** Each source's word on a day is that of its newest feed that has begun to count. */
  #standing(old: string, day: string): Said[] {
    const begun = this.#said.filter((said) => said.old === old && fromOf(said) <= day);
    const newestOf = (source: string) => begun.findLast(({ feed }) => feed.source === source)?.feed;
    return begun.filter(({ feed, next }) => next !== 'withdrawn' && feed === newestOf(feed.source));
  }

  /** Of one feed's statements of one link: a bare one yields to any with a date; else the last to begin counts. */
  #link(statements: Said[], day: string): Said[] {
    const { feed, old, next } = statements[0] as Said;
    const isDated = this.#said.some(
      (said) => said.feed === feed && said.old === old && said.next === next && fromOf(said),
    );
    const termed = statements.filter(({ terms }) => terms).sort((a, b) => fromOf(a).localeCompare(fromOf(b)));
    if (termed.length === 0 && isDated) return [];
    const link = termed.at(-1) ?? (statements[0] as Said);
    return (link.terms?.link_until ?? day) < day ? [] : [link];
  }
}

/** A nightly feed may date its links afresh each night. Once its dates have come, the earlier ones are forgotten. */
function restates(now: Said[], before: Said[]): boolean {
  const haveCome = now.every((link) => fromOf(link) <= link.feed.asOf.slice(0, 10));
  return haveCome && before.every(fromOf) && withoutFirstDays(now) === withoutFirstDays(before);
}

/** A successor that is named with two first days counts twice. Named twice with one, the later line counts. */
function withoutFirstDays(links: Said[]): string {
  const texts = new Map<string, string>();
  for (const link of links) {
    const { link_quantity = 1, link_kind = 'or', link_two_way = false, link_until } = link.terms ?? {};
    const text = JSON.stringify([link.next, link_quantity, link_kind, link_two_way, link_until]);
    texts.set(`${link.next} ${fromOf(link)}`, text);
  }
  return [...texts.values()].sort().join();
}
