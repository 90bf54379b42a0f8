/**
 * Whether a product is still sold. A supplier speaks only of its own offer: the product is active while any supplier's
 * offer is, or while a source that is no supplier lists it. Only a correction or an own source overrules that.
 */
import { isCarried, isDelisted, isDropped, isOnList } from '../merging/delisting.ts';
import { plainValue } from '../merging/statements.ts';
import type { Status } from '../schemas/index.ts';
import { BY_HAND, carries } from './effective-sources.ts';
import { type Contribution, isSupplier, kindOf, type Value, valueIn } from './facts.ts';
import { shownStatements } from './shown-statements.ts';

/** `shown` is the status that wins among all of the contributions. */
export function statusOf(contributions: readonly Contribution[], shown: Value | undefined): Status {
  const isCorrected = contributions.some((one) => one.source === BY_HAND && valueIn(one, 'status'));
  if (isCorrected) return saysDiscontinued(shown) ? 'discontinued' : 'active';
  return isOver(contributions, shown) ? 'discontinued' : 'active';
}

function isOver(contributions: readonly Contribution[], shown: Value | undefined): boolean {
  if (!contributions.some(isSupplier)) return saysDiscontinued(shown) || isDelisted(contributions);
  const others = contributions.filter((one) => !isSupplier(one));
  const offering = contributions.filter((one) => isSupplier(one) && carries(one) && !hasEnded(one));
  if (offering.length > 0) {
    // A status that is corrected to nothing hides an own source's, as it does where there is no supplier.
    const own = others.filter((one) => kindOf(one) === 'own' || one.source === BY_HAND);
    return saysDiscontinued(statusAmong(own)) || saysDiscontinued(statusAmong([...others, ...offering]));
  }
  if (saysDiscontinued(statusAmong(others)) || isDelisted(others)) return true;
  const isListedByUs = others.some((one) => isCarried(one) && isOnList(one));
  return !isListedByUs && contributions.some((one) => isSupplier(one) && hasEnded(one));
}

/** Whether the source has dropped the product, or calls it discontinued. */
export function hasEnded(contribution: Contribution): boolean {
  return saysDiscontinued(valueIn(contribution, 'status')) || isDropped(contribution);
}

function statusAmong(contributions: readonly Contribution[]): Value | undefined {
  return shownStatements(contributions).get('status')?.values.status;
}

function saysDiscontinued(status: Value | undefined): boolean {
  return plainValue(status) === 'discontinued';
}
