/**
 * An archived product is a *stub* in the catalog and a *copy* in the archive. The stub keeps all that chain answers and
 * delisting need, and goes on changing. Only the description moves out, and it is frozen until the product comes back.
 */
import { ATTRIBUTES, type Facts, type Shelf, type Slot, type Statement } from './facts.ts';
import { type Item, isListed, withFacts } from './item.ts';
import { accountOf } from './merge.ts';
import { FIELDS } from './row.ts';
import { firstStampAt } from './stamps.ts';
import { without } from './statements.ts';

const DESCRIPTION: ReadonlySet<Slot> = new Set(FIELDS.filter((field) => field !== 'status'));

function isDescription(slot: Slot): boolean {
  return DESCRIPTION.has(slot) || slot.startsWith(ATTRIBUTES);
}

/** Discontinued and without stock. An archived product that ceases to be so must come back. */
export function isDormant({ view }: Item): boolean {
  return view.status === 'discontinued' && !view.stock.some(({ value }) => value > 0);
}

/** Dormant, and its newest row is from a feed before the time. */
export function isDue(item: Item, time: number): boolean {
  const cutoff = firstStampAt(time);
  const isRecentRow = ({ feed, values }: Statement): boolean => values.sku !== undefined && feed >= cutoff;
  return (
    isListed(item) && isDormant(item) && !item.facts.accounts.some(({ statements }) => statements.some(isRecentRow))
  );
}

export function stubOf(item: Item, shelf: Shelf): Item {
  const accounts = item.facts.accounts.map((account) => ({
    ...account,
    statements: account.statements.flatMap((statement) => without(statement, isDescription) ?? []),
  }));
  return withFacts(item, { ...item.facts, accounts, archived: { shelf, revision: item.revision } });
}

/** The stub with its description again, and still marked as archived. */
export function withCopy(stub: Item, copy: Facts): Item {
  const accounts = stub.facts.accounts.map((account) => ({
    ...account,
    statements: account.statements.concat(
      accountOf(copy, account.source).statements.flatMap(
        (statement) => without(statement, (slot) => !isDescription(slot)) ?? [],
      ),
    ),
  }));
  return withFacts(stub, { ...stub.facts, accounts });
}

/** Takes the mark off a stub that has its copy. */
export function revived(whole: Item): Item {
  return withFacts(whole, { ...whole.facts, archived: undefined });
}
