/** Asks for the kinds of sources and for the feed's rank, once, where the feed makes them matter. */
import { contributionOf, STOCK } from '../../model/items/facts.ts';
import { type Item, itemOn } from '../../model/items/item.ts';
import { overruledValues } from '../../model/items/overruled.ts';
import { givesPrice, unknownKindsIn } from '../../model/items/unknown-kinds.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import type { Question, SourceKind } from '../../model/schemas/index.ts';
import { beginningWith, unknownKindPrefix } from '../../model/search/tags.ts';
import { wordsOf } from '../../model/search/words.ts';
import type { Store } from '../../stores/store.ts';
import type { JournalView } from '../journal/journal-view.ts';
import type { NewFeed } from '../journal/register.ts';
import { OVERRULED_UNASKED } from '../sources/source-concerns.ts';
import type { ItemUpdate } from '../tasks/item-update.ts';
import type { WritePlan } from '../tasks/write-plan.ts';
import type { SourceAnswers } from './source-answers.ts';

/** Up to this many sources, every way to tell their kinds is a choice. Beyond it, only those with one own source are. */
const FEW_SOURCES = 3;
/** A source that gives prices is proposed as a supplier, unless its name has one of these words. */
const OWN_NAMES = new Set(['erp', 'wawi', 'wms', 'own', 'our', 'shop', 'stock', 'inventory', 'warehouse', 'lager']);

/** Whether a feed could raise the question of kinds. It is known without reading an item. */
export async function mayAskKinds(view: JournalView, source: string): Promise<boolean> {
  const others = (await view.sources()).filter((one) => one.isIn && one.source !== keyOf(source));
  const ranks = view.ranks();
  const hasUnknown = [keyOf(source), ...others.map((one) => one.source)].some((one) => !ranks.get(one)?.[2]);
  return others.length > 0 && hasUnknown && !(await view.source(source))?.isUnasked;
}

export class SourceQuestions {
  readonly #view: JournalView;
  readonly #plan: WritePlan;
  readonly #isFirstFullFeed: boolean;
  /** The sources whose kind matters, each with whether it gives prices; and a part that shows why. */
  readonly #unknown = new Map<Key, boolean>();
  #example: Item | undefined;
  /** For each equal source that sends full feeds: how many of its values give way. */
  readonly #overruled = new Map<Key, number>();

  /** `view` is the journal without the feed. */
  constructor(view: JournalView, plan: WritePlan, { full }: NewFeed) {
    this.#view = view;
    this.#plan = plan;
    this.#isFirstFullFeed = full && view.heads(plan.source).length === 0;
  }

  watch({ before, after }: ItemUpdate): void {
    if (after === before || after.facts.contributions.length < 2) return;
    const { source, today } = this.#plan;
    for (const unknown of unknownKindsIn(after)) {
      this.#unknown.set(unknown, this.#unknown.get(unknown) || givesPrice(contributionOf(after.facts, unknown)));
      this.#example ??= after;
    }
    for (const { source: other, slot } of this.#isFirstFullFeed
      ? overruledValues(source, itemOn(before, today), after)
      : []) {
      if (!slot.startsWith(STOCK)) this.#overruled.set(other, (this.#overruled.get(other) ?? 0) + 1);
    }
  }

  async questions(store: Store, name: string, answers: SourceAnswers): Promise<Question[]> {
    const record = await this.#view.source(name);
    if (record?.isUnasked) return [];
    const isRanked = record?.isRanked || answers.get(this.#plan.source)?.rank !== undefined;
    return [...(await this.#ofKinds(store, name)), ...(isRanked ? [] : await this.#ofRank(name))];
  }

  async #ofKinds(store: Store, name: string): Promise<Question[]> {
    if (!this.#example) return [];
    const sources = [...this.#unknown.keys()].sort();
    // Where a forced feed has left the question open for all of them, `status` asks it, and no later feed is held.
    const open = await store.findTags(
      sources.map((source) => beginningWith(unknownKindPrefix(source))),
      1,
    );
    if (open.every((tags) => tags.length > 0)) return [];
    const names = new Map<Key, string>();
    for (const source of sources) names.set(source, await this.#nameOf(source, name));
    const choiceOf = (own: readonly Key[]): Question['choices'][number] => {
      const kinds = sources.map((source): [Key, SourceKind] => [source, own.includes(source) ? 'own' : 'supplier']);
      return {
        text: kinds
          .map(([source, kind]) => `${names.get(source)} is ${kind === 'own' ? 'our own' : 'a supplier'}`)
          .join(', '),
        options: {
          kind: kinds.map(([source, kind]) => (source === this.#plan.source ? kind : `${names.get(source)}=${kind}`)),
        },
      };
    };
    const proposal = sources.filter(
      (source) => !this.#unknown.get(source) || wordsOf(source).some((word) => OWN_NAMES.has(word)),
    );
    const others = waysToPick(sources).filter((own) => `${own}` !== `${proposal}`);
    const { view } = this.#example;
    const why =
      view.status === 'discontinued'
        ? `${view.sku} would be discontinued though a source still offers it. A supplier ends only its own offer`
        : `Several sources give stock for ${view.sku}. A supplier's is ordered, and only our own is taken from the shelf`;
    const text = `${[...names.values()].join(', ')}: our own, or a supplier? ${why}.`;
    return [{ about: 'owner', text, choices: [proposal, ...others].map(choiceOf) }];
  }

  async #ofRank(name: string): Promise<Question[]> {
    const { source, ranks } = this.#plan;
    const rankOf = (one: Key): number => ranks.get(one)?.[0] ?? 0;
    const isRival = (other: Key): boolean => rankOf(other) === rankOf(source) && this.#view.heads(other).length > 0;
    const [rival, count = 0] =
      [...this.#overruled].filter(([other]) => isRival(other)).sort((a, b) => b[1] - a[1])[0] ?? [];
    if (rival === undefined || count <= OVERRULED_UNASKED) return [];
    const other = await this.#nameOf(rival, name);
    // A rank that a third source has would only start the same dispute with that one.
    const taken = new Set([...ranks.keys()].map(rankOf));
    const freeRank = (step: number): number => {
      let rank = rankOf(source) + step;
      while (taken.has(rank)) rank += step;
      return rank;
    };
    const text = `The feed would overrule ${count.toLocaleString('en-US')} values of ${other}, which its next full feed would take back. Whose should a product show?`;
    const choices = [
      { text: `Those of ${other}; ${name} keeps its own in its offers`, options: { rank: freeRank(-1) } },
      { text: `Those of ${name}`, options: { rank: freeRank(1) } },
      { text: 'Those of the newest feed, by turns', options: { rank: rankOf(source) } },
    ];
    return [{ about: 'rank', text, choices }];
  }

  async #nameOf(source: Key, own: string): Promise<string> {
    return source === this.#plan.source ? own : ((await this.#view.source(source))?.known?.name ?? source);
  }
}

/** The sets of sources that might be our own, the smallest first. */
function waysToPick(sources: readonly Key[]): Key[][] {
  if (sources.length > FEW_SOURCES) return [[], ...sources.map((source) => [source]), [...sources]];
  const all = sources.reduce<Key[][]>((sets, source) => sets.flatMap((set) => [set, [...set, source]]), [[]]);
  return all.sort((a, b) => a.length - b.length);
}
