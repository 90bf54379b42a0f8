/** Holds a feed that would do so much harm that it is more likely wrong than meant. */

import { hasPrice } from '../../model/items/dated-prices.ts';
import { describeLink } from '../../model/items/differences.ts';
import { contributionOf, type Named, SOLD_OUT, STOCK, type Values, valueIn } from '../../model/items/facts.ts';
import { isCarried } from '../../model/merging/delisting.ts';
import type { Entry, Origin } from '../../model/rows/entry.ts';
import { decodeEntry } from '../../model/rows/entry-codec.ts';
import { DEFAULT_WAREHOUSE } from '../../model/rows/row.ts';
import type { Change, Objection, Question } from '../../model/schemas/index.ts';
import { shortened } from '../../model/text.ts';
import type { Run } from '../runs/run.ts';
import { SIZES } from '../sizes.ts';
import type { ItemUpdate } from '../tasks/item-update.ts';
import { sharedNumbersIn } from '../tasks/shared-numbers.ts';
import type { Objections } from '../tasks/stored-report.ts';
import { SAMPLE_LENGTH } from '../tasks/tally.ts';
import type { WritePlan } from '../tasks/write-plan.ts';
import { PRICE_FACTOR, priceMovesIn } from './price-moves.ts';
import { Renumberings } from './renumberings.ts';

/** A feed is held if it harms more than this fraction of the products that it could harm, and `guardedProducts`. */
const GUARD_SHARE = 0.2;
const EXAMPLES = 5;
const MOST_REASONS = 10;

type Risk = Omit<Objection, 'message' | 'question' | 'option'>;

const MESSAGES: Record<Objection['kind'], (affected: string, total: string, risk: Risk) => string> = {
  drop: (affected, total) => `drop ${affected} of the source's ${total} products`,
  stock: (affected, total, { warehouse }) =>
    `take away the stock of ${affected} of its ${total} products in ${warehouse}`,
  links: (affected, total) => `remove all successors of ${affected} of ${total} parts that have any`,
  price: (affected, total) => `move ${affected} of ${total} prices to 0, or by a factor of ${PRICE_FACTOR} or more`,
  currency: (affected, total) => `move ${affected} of ${total} prices to another currency`,
  renumbering: (affected) =>
    `give ${affected} of its numbers to other parts, while it names them as old numbers of the parts that had them`,
  names: (affected, total, { source }) =>
    `give ${affected} of the ${total} numbers that it shares with ${source} a name with no word of theirs`,
  warehouse: (affected, total, { source }) =>
    `count ${affected} of the ${total} numbers that it shares with ${source} in the same unnamed warehouse`,
};

/** Only a source's first feed is asked these, and only if they concern most of the numbers that it shares. */
const QUESTIONS: Partial<Record<Objection['kind'], Pick<Objection, 'question' | 'option'>>> = {
  names: {
    question: 'Are they the same parts? If not, keep them apart with `prefix` or `prefixFrom` brand.',
    option: 'prefix',
  },
  warehouse: {
    question: "Do both count the same shelves? If not, name this source's with `warehouse`.",
    option: 'warehouse',
  },
};

export class Guard {
  readonly #plan: WritePlan;
  readonly #origin: Origin;
  /** By kind; for stock, by slot. */
  readonly #risks = new Map<string, Risk>();

  readonly #renumberings: Renumberings;

  /** `entries` is the feed's own run. */
  constructor(plan: WritePlan, entries: Run) {
    this.#renumberings = new Renumberings(entries);
    this.#plan = plan;
    this.#origin = plan.origin as Origin;
  }

  watch(update: ItemUpdate): void {
    const {
      work: { entry },
      before,
      after,
    } = update;
    const { source, lists, stock } = this.#origin;
    // Another reading of a file takes away all that only the earlier reading said, even if neither is a full feed.
    const { rebuilds } = this.#plan;
    const [held, now] = [contributionOf(before.facts, source), contributionOf(after.facts, source)];
    const change = (field: string, from: string | null, to: string | null): Change => ({
      sku: before.view.sku ?? before.key,
      field,
      from: from && shortened(from, SAMPLE_LENGTH),
      to: to && shortened(to, SAMPLE_LENGTH),
    });
    if ((lists || rebuilds) && before.view.isProduct && isCarried(held)) {
      this.#count(
        'drop',
        !isCarried(now) && change('status', before.view.status, after.view.isProduct ? after.view.status : null),
      );
    }
    for (const [slot, [warehouse, quantity]] of stock || rebuilds
      ? held.statements.flatMap(({ values }) => stockIn(values))
      : []) {
      const left = valueIn(now, slot);
      const isGone = left === SOLD_OUT || left === undefined;
      this.#count('stock', isGone && change(`stock:${warehouse}`, String(quantity), null), slot, { warehouse });
    }
    if ((entry?.links || rebuilds) && before.view.links.length > 0) {
      const isGone = after.view.links.length === 0;
      this.#count('links', isGone && change('successors', before.view.links.map(describeLink).join(', '), null));
    }
    const moves = priceMovesIn(update, source, this.#plan.today);
    if (moves) {
      this.#count('price', !!moves.price && change('price', ...moves.price));
      this.#count('currency', !!moves.currency && change('currency', ...moves.currency));
    }
    this.#renumberings.watch(update, held);
    for (const { source: other, names, haveOtherNames, stock: both } of update.isFirst ? sharedNumbersIn(update) : []) {
      const about = { source: other };
      this.#count('names', haveOtherNames && change('name', names[1], names[0]), `names ${other}`, about);
      this.#count('warehouse', !!both && change(`stock:${DEFAULT_WAREHOUSE}`, both[1], both[0]), `in ${other}`, about);
    }
  }

  /** Skipped rows count among the products that could have been harmed. They are read only until no alarm is left. */
  async objections(questions: readonly Question[]): Promise<Objections | null> {
    // Whether two sources count the same shelves matters only once it is known that neither is a supplier.
    const isMoot = ({ kind }: Risk): boolean =>
      kind === 'warehouse' && questions.some(({ about }) => about === 'owner');
    for (const change of await this.#renumberings.found()) this.#count('renumbering', change);
    const alarming = (): Risk[] => [...this.#risks.values()].filter((risk) => isAlarming(risk) && !isMoot(risk));
    if (alarming().length === 0) return null;
    for await (const skipped of this.#plan.skipped()) {
      for (const text of skipped) this.#countUnharmed(decodeEntry(text));
      if (alarming().length === 0) return null;
    }
    const kinds = Object.keys(MESSAGES);
    const reasons = alarming()
      .sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || b.affected - a.affected)
      .slice(0, MOST_REASONS)
      .map((risk) => {
        const [affected, total] = [risk.affected.toLocaleString('en-US'), risk.total.toLocaleString('en-US')];
        return { ...risk, message: MESSAGES[risk.kind](affected, total, risk), ...QUESTIONS[risk.kind] };
      });
    const { affected, total } = reasons[0] as Objection;
    return { affected, total, reasons };
  }

  #countUnharmed({ values = {}, links }: Entry): void {
    if (values.listed) this.#count('drop', false);
    for (const [slot, [warehouse]] of stockIn(values)) this.#count('stock', false, slot, { warehouse });
    if (links?.some(([to]) => to)) this.#count('links', false);
    if (!hasPrice(values)) return;
    this.#count('price', false);
    this.#count('currency', false);
  }

  #count(kind: Objection['kind'], harm: Change | false, name: string = kind, about?: Partial<Risk>): void {
    const risk = this.#risks.get(name) ?? { kind, warehouse: null, ...about, affected: 0, total: 0, examples: [] };
    this.#risks.set(name, risk);
    risk.total++;
    if (harm && ++risk.affected <= EXAMPLES) risk.examples.push(harm);
  }
}

/** A single renumbering is enough, since it would answer an order with the wrong part. */
function isAlarming({ kind, affected, total }: Risk): boolean {
  if (kind === 'renumbering') return affected > 0;
  return affected > Math.max(SIZES.guardedProducts, total * (QUESTIONS[kind] ? 0.5 : GUARD_SHARE));
}

/** The warehouses with stock above zero. */
function stockIn(values: Values): [slot: string, Named][] {
  const named = Object.entries(values).filter(([slot, value]) => slot.startsWith(STOCK) && Array.isArray(value)) as [
    string,
    Named,
  ][];
  return named.filter(([, [, quantity]]) => Number(quantity) > 0);
}
