/**
 * Format 2 kept only the lines of `history`, which are text for people. This reads from them what each event replaced.
 * They tell all of the product, and of the offer of its only source. Among several sources they tell less.
 */
import { keyOf } from '../keys.ts';
import type { Link } from '../links/links.ts';
import type { PriceBreak } from '../rows/row.ts';
import { ATTRIBUTE } from './corrections.ts';
import { offerField } from './differences.ts';
import { ATTRIBUTES } from './facts.ts';
import { type HistoryEvent, overlaid } from './history.ts';
import { CARRIED, fieldOfOffer, type PricePeriod, priceOn, type Snapshot, sourcesAmong } from './snapshot.ts';

const TERM = '(?:kit|two-way|from [\\d-]{10}|until [\\d-]{10})';
const LINK = new RegExp(`^(?:(\\d+) × )?(.+?)(?: \\((${TERM}(?:; ${TERM})*)\\))?$`, 's');

/** Gives each event from format 2 its `was`. The events are an item's last, newest first. */
export function withReplacedValues(latest: Snapshot, events: HistoryEvent[]): HistoryEvent[] {
  if (events.every(({ format2Source }) => format2Source === undefined)) return events;
  let snapshot = latest;
  return events.map((event) => {
    const was = event.format2Source === undefined ? event.was : replacedBy(event, snapshot);
    snapshot = overlaid(snapshot, was);
    return { ...event, was };
  });
}

function replacedBy({ changes = [], format2Source: source = '' }: HistoryEvent, after: Snapshot): HistoryEvent['was'] {
  const was: Record<string, unknown> = {};
  const [ofOffer, offerLine] = [fieldOfOffer(source, ''), offerField(source, '')];
  const others = sourcesAmong(after.keys()).filter((one) => one !== source);
  const amountOf = (one: string): string | null => priceOn('', after.get(fieldOfOffer(one, 'price'))).amount;

  function takeBack(prefix: string, field: string, from: string | null): void {
    if (field === 'price' || field === 'currency' || field === 'breaks') {
      const { amount, currency, breaks } = priceOn('', was[`${prefix}price`] ?? after.get(`${prefix}price`));
      const more = {
        breaks: field === 'breaks' ? breaksIn(from) : breaks,
        source: prefix === '' && source !== '' && others.length === 0 ? source : undefined,
      };
      const period: PricePeriod = ['', field === 'price' ? from : amount, field === 'currency' ? from : currency, more];
      was[`${prefix}price`] = [period];
    } else if (field.startsWith(ATTRIBUTE)) {
      const name = field.slice(ATTRIBUTE.length);
      was[prefix + ATTRIBUTES + keyOf(name)] = from === null ? null : [name, from];
    } else if (field === 'successors') was[`${prefix}links`] = from && linksDescribedBy(from, source);
    else was[prefix + field] = field === 'status' && from === 'archived' ? 'discontinued' : from;
  }

  for (const { field, from, to } of changes) {
    if (field.startsWith(offerLine)) {
      takeBack(ofOffer, field.slice(offerLine.length), from);
      continue;
    }
    takeBack('', field, from);
    if (source === '') continue;
    // An offer has no line of its own where the product changed with it.
    if (others.length === 0) takeBack(ofOffer, field, from);
    // If the product had another source's price before, this source's earlier price is not known.
    else if (field === 'price' && amountOf(source) === to)
      takeBack(ofOffer, field, others.some((one) => amountOf(one) === from) ? null : from);
    if (field === 'status' && from === 'active' && !after.has(ofOffer + CARRIED))
      Object.assign(was, { [ofOffer + CARRIED]: 'selling', [`${ofOffer}status`]: from });
  }
  return was;
}

function breaksIn(text: string | null): PriceBreak[] | undefined {
  return text?.split(', ').map((one) => {
    const [quantity, price = ''] = one.split('+: ');
    return [Number(quantity), /^[\d.]+$/.test(price) ? price : null];
  });
}

/** The reverse of `describeLink`. Of a text that was cut short, the last link is left out. */
export function linksDescribedBy(text: string, source: string): Link[] {
  return text.split(', ').flatMap((one) => {
    const [, quantity = '1', sku, stated = ''] = (!one.endsWith('…') && LINK.exec(one)) || [];
    if (sku === undefined) return [];
    const terms = stated.split('; ');
    const dayAfter = (word: string): string | null =>
      terms.find((term) => term.startsWith(word))?.slice(word.length) ?? null;
    return {
      key: keyOf(sku),
      sku,
      quantity: Number(quantity),
      kind: terms.includes('kit') ? 'and' : 'or',
      twoWay: terms.includes('two-way'),
      from: dayAfter('from '),
      until: dayAfter('until '),
      sources: [source],
    };
  });
}
