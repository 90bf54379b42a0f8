import { byKey, keyOf, type ReadRecord, type Terms } from './replay-record.ts';

interface Said {
  source: string;
  /** Feeds are numbered as they come, oldest first. */
  feed: number;
  old: string;
  next: string | null | 'withdrawn';
  terms: Terms | null;
}

export interface ReplayedLink extends Required<Omit<Terms, 'link_from'>> {
  old: string;
  successor: string;
}

const fromOf = ({ terms }: Said) => terms?.link_from ?? '';

/** What feeds have said about successors. A feed replaces its source's earlier links from the day its own begin. */
export class ReplayLinks {
  #said: Said[] = [];
  #feeds = 0;

  apply(source: string, full: boolean, rows: ReadRecord[]): void {
    const feed = ++this.#feeds;
    const said = rows.flatMap(({ sku, links, terms, columns }): Said[] => {
      const stated = links.map(([old, next]) => ({
        source,
        feed,
        old: keyOf(old),
        next: next && keyOf(next),
        terms: next ? terms : null,
      }));
      const withdraws =
        full && sku !== null && columns.includes('successors') && !stated.some(({ old }) => old === keyOf(sku));
      return withdraws ? [...stated, { source, feed, old: keyOf(sku), next: 'withdrawn', terms: null }] : stated;
    });
    const isReplaced = (earlier: Said) =>
      said.some((now) => now.source === earlier.source && now.old === earlier.old && fromOf(now) <= fromOf(earlier));
    this.#said = [...this.#said.filter((earlier) => !isReplaced(earlier)), ...said];
  }

  /** Every SKU that a link names, on any day. */
  named(): string[] {
    return [...new Set(['', ...this.#said.map(fromOf)])].flatMap((day) =>
      this.on(day).flatMap(({ old, successor }) => [old, successor]),
    );
  }

  on(day: string): ReplayedLink[] {
    return [...new Set(this.#said.map(({ old }) => old))].flatMap((old) => {
      const begun = this.#said.filter((said) => said.old === old && fromOf(said) <= day);
      const standing = begun.filter(
        (said) =>
          said.next !== 'withdrawn' && !begun.some((other) => other.source === said.source && other.feed > said.feed),
      );
      const newest = standing.filter(({ feed }) => feed === standing.at(-1)?.feed);
      const successors = [...new Set(newest.flatMap(({ next }) => next ?? []))].sort(byKey);
      return successors.flatMap((successor) => this.#link(newest.filter(({ next }) => next === successor)));
    });
  }

  /** Of one feed's statements of one link: a bare one yields to any with a date; else the last to begin counts. */
  #link(statements: Said[]): ReplayedLink[] {
    const { feed, old, next } = statements[0] as Said;
    const isDated = this.#said.some(
      (said) => said.feed === feed && said.old === old && said.next === next && fromOf(said),
    );
    const termed = statements.filter(({ terms }) => terms).sort((a, b) => fromOf(a).localeCompare(fromOf(b)));
    if (termed.length === 0 && isDated) return [];
    const { link_quantity = 1, link_kind = 'or', link_two_way = false } = termed.at(-1)?.terms ?? {};
    return [{ old, successor: next as string, link_quantity, link_kind, link_two_way }];
  }
}
