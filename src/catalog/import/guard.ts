/** Holds a feed that would do so much harm, in one of four ways, that it is more likely wrong than meant. */

import { isCarried, isDropped } from '../../model/delisting.ts';
import { describeLink } from '../../model/differences.ts';
import type { Entry, Origin } from '../../model/entry.ts';
import { type Account, accountOf, type Named, STOCK, type Values } from '../../model/facts.ts';
import type { Item } from '../../model/item.ts';
import type { Change, ImportReport, Objection } from '../../model/schemas/index.ts';
import { shortened } from '../../model/text.ts';
import { viewOf } from '../../model/view.ts';
import type { Plan } from './plan.ts';
import type { Revision } from './revise.ts';
import { WHOLE } from './shard.ts';
import { SAMPLE_LENGTH } from './tally.ts';

/** A feed is held if it harms more than both of these. */
export const GUARD_PRODUCTS = 10;
const GUARD_SHARE = 0.2;
const PRICE_FACTOR = 10;
const EXAMPLES = 5;
const MOST_REASONS = 10;

type Risk = Omit<Objection, 'message'>;

const MESSAGES: Record<Objection['kind'], (affected: string, total: string, warehouse: string | null) => string> = {
  drop: (affected, total) => `drop ${affected} of the source's ${total} products`,
  stock: (affected, total, warehouse) => `take away the stock of ${affected} of its ${total} products in ${warehouse}`,
  links: (affected, total) => `remove all successors of ${affected} of ${total} parts that have any`,
  price: (affected, total) => `move ${affected} of ${total} prices to 0, or by a factor of ${PRICE_FACTOR} or more`,
};

export class Guard {
  readonly #plan: Plan;
  readonly #origin: Origin;
  /** By kind; for stock, by slot. */
  readonly #risks = new Map<string, Risk>();

  constructor(plan: Plan) {
    this.#plan = plan;
    this.#origin = plan.origin;
  }

  watch({ work: { entry }, before, after }: Revision): void {
    const { source, lists, stock } = this.#origin;
    const [held, now] = [accountOf(before.facts, source), accountOf(after.facts, source)];
    const change = (field: string, from: string | null, to: string | null): Change => ({
      sku: before.view.sku ?? before.key,
      field,
      from: from && shortened(from, SAMPLE_LENGTH),
      to,
    });
    if (lists && before.view.isProduct && isCarried(held)) {
      this.#count('drop', isDropped(now) && change('status', before.view.status, after.view.status));
    }
    for (const [slot, [warehouse, quantity]] of stock ? held.statements.flatMap(({ values }) => stockIn(values)) : []) {
      const isGone = !now.statements.some(({ values }) => slot in values);
      this.#count('stock', isGone && change(`stock:${warehouse}`, String(quantity), null), slot, warehouse);
    }
    if (entry?.links && before.view.links.length > 0) {
      const isGone = after.view.links.length === 0;
      this.#count('links', isGone && change('successors', before.view.links.map(describeLink).join(', '), null));
    }
    if (entry?.values?.price && before.view.price !== null) {
      const from = after.view.price === before.view.price ? null : leaptFrom(before, held, after);
      this.#count('price', from !== null && change('price', from, after.view.price));
    }
  }

  /** Rows that need no write count among those that could be harmed. They are read only until that settles it. */
  async verdict(): Promise<ImportReport['guard']> {
    const alarming = (): Risk[] =>
      [...this.#risks.values()].filter(
        ({ affected, total }) => affected > Math.max(GUARD_PRODUCTS, total * GUARD_SHARE),
      );
    if (alarming().length === 0) return null;
    for await (const { skipped } of this.#plan.rounds(WHOLE)) {
      for (const text of skipped) this.#countUnharmed(JSON.parse(text));
      if (alarming().length === 0) return null;
    }
    const kinds = Object.keys(MESSAGES);
    const reasons = alarming()
      .sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || b.affected - a.affected)
      .slice(0, MOST_REASONS)
      .map((risk) => {
        const [affected, total] = [risk.affected.toLocaleString('en-US'), risk.total.toLocaleString('en-US')];
        return { ...risk, message: MESSAGES[risk.kind](affected, total, risk.warehouse) };
      });
    const { affected, total } = reasons[0] as Objection;
    return { affected, total, reasons };
  }

  #countUnharmed({ values = {}, links }: Entry): void {
    if (values.listed) this.#count('drop', false);
    for (const [slot, [warehouse]] of stockIn(values)) this.#count('stock', false, slot, warehouse);
    if (links?.some(([to]) => to)) this.#count('links', false);
    if (values.price) this.#count('price', false);
  }

  #count(kind: Objection['kind'], harm: Change | false, name: string = kind, warehouse: string | null = null): void {
    const risk = this.#risks.get(name) ?? { kind, warehouse, affected: 0, total: 0, examples: [] };
    this.#risks.set(name, risk);
    risk.total++;
    if (harm && ++risk.affected <= EXAMPLES) risk.examples.push(harm);
  }
}

/** Above zero. */
function stockIn(values: Values): [slot: string, Named][] {
  const named = Object.entries(values).filter(([slot, value]) => slot.startsWith(STOCK) && value) as [string, Named][];
  return named.filter(([, [, quantity]]) => Number(quantity) > 0);
}

/** The price that the new one is too far from: the source's own, since another's may always have been different. */
function leaptFrom(before: Item, held: Account, { view }: Item): string | null {
  const own = viewOf({ accounts: [held] });
  const old = own.price === null ? before.view : own;
  const [from, to] = [Math.abs(Number(old.price)), Math.abs(Number(view.price))];
  if (from === 0 || view.price === null) return null;
  const isComparable = old.currency === view.currency || old.currency === null || view.currency === null;
  // Rounded, since 0.7 × 10 is not quite 7 in binary.
  const factor = Number(Math.max(to / from, from / to).toPrecision(12));
  return to === 0 || (isComparable && factor >= PRICE_FACTOR) ? old.price : null;
}
