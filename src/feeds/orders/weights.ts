/** How much each sign speaks for an order's columns. The patterns are those of columns/weights.ts, with the signs of signs.ts. */
import type { Weights } from '../columns/weights.ts';

const NEVER = -300;

const NUMBER: Weights = {
  // The feeds' list of headers gives 60 to a plain one, such as "Part No", and 40 to the others.
  knownBy: { 'product|number|ref|sku|mpn': 40, 'catalogued|lookalike|wordy': 20, someKnown: 1 },
  adding: {
    'plain !are:empty': 40,
    catalogued: 80,
    // Known cells under a poor header then come so near to a better header that the user is asked.
    'catalogued unnamed|foreign': 10,
    'lookalike !catalogued !plain': 40,
    'someKnown !lookalike !plain !unnamed !foreign !are:positions': 20,
    'are:positions !plain !unnamed': -20,
    'are:empty': -20,
    foreign: 0,
    'foreign !unnamed': -20,
    ean: -30,
    'unit !unnamed': -20,
    'order number !product !listed': -60,
    'unit|order|wanted unnamed': NEVER,
    'quantity|total|amount|otherTopic !listed': NEVER,
    'otherField !ean|oe|mpn': NEVER,
  },
  doubts: ['headerless swappable'],
  // This is more than bare counts score as the quantity, so they cannot settle which column is the number.
  lead: 20,
};

const QUANTITY: Weights = {
  // "Qty" and "Menge" are in the feeds' list of headers, with about 40.
  knownBy: {
    'order|wanted quantity|unit !figureless': 60,
    'wanted number|total !figureless': 60,
    'order|wanted|quantity !figureless': 40,
    'unit !figureless': 30,
    'order|wanted|quantity': 15,
    counts: 30,
    'wholeMoney|soleAmount !figureless': 30,
  },
  adding: {
    'listed figureless': -25,
    'are:empty !listed': 0,
    // This leaves counts under an unknown header so little above no column that the user is asked.
    foreign: -25,
    'headerless|soleAmount counts': 10,
    'headerless withUnit': 10,
    // A few lines may well order 1, 2 and 3 pieces, and the other figures be their prices.
    'numbering unnamed !amount are:many': -10,
    'numbering headerless !are:many': -9,
    'numbering headerless besidePrices': -1,
    'foreign !unnamed !counts': NEVER,
    'numbered unnamed !unknown': NEVER,
    'order|total number|total !quantity|unit|wanted': NEVER,
    'listed !bare': NEVER,
    'otherField|otherTopic|passedOver': NEVER,
  },
  harmless: 'to',
  doubts: ['unnamed|foreign !headerless !soleAmount', 'unnamed|foreign !headerless !counts'],
};

export const WEIGHTS = { sku: NUMBER, quantity: QUANTITY };

/** With one of these words, a header speaks of neither. */
export const OTHER_TOPICS = [
  'stock|available|warehouse|minimum|pack|date|position|price|cost|list|rate|net|gross|tax|discount',
  'other|span|group|percent|lead|until|firstDay|lastDay !numbered',
  'amount !saysAmount',
];
