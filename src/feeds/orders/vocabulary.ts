/** The words of orders, in English, German, Polish, French, Spanish, Italian and Dutch. */

import { headerKey, knownHeader, PLAIN } from '../columns/header-names.ts';

const WORDS = {
  number: `number no nr num code kod codigo codice ref reference referencia riferimento referentie product produkt produit
    producto prodotto item part article artikel artikelnummer articulo articolo art nummer numer numero material symbol
    towar artykul onderdeel mpn`,
  quantity: `quantity quantities qty qnty quant menge anzahl anz ilość ilosc liczba quantité quantite qté qte cantidad cant
    quantità quantita qtà qta q.tà aantal hoeveelheid count`,
  ordered: `order ordered reorder required req reqd requested needed need wanted buy bestell bestellt bestellte bestellung
    bedarf bedarfs zamawiana zamówiona zamówienie zamówienia commande commandée commander demandée pedido pedida pedir
    solicitada ordine ordinata ordinare richiesta bestel besteld bestelde bestellen`,
  unit: `pcs pc pieces piece units unit ea each off stk stck st stück stueck stückzahl szt sztuk sztuki sztuka pièces pièce
    pces unités uds ud unidades piezas pz pezzi stuks stuk`,
  /** These may stand beside the words above in a header. */
  filler: 'to of no number in zu do de da a te total gesamt',
  /** A quantity to some customers, and money to others. */
  amount: 'amount',
  total: 'total subtotal sum summe gesamt gesamtsumme zwischensumme razem suma totale totaal',
  stock: `stock hand have left available inventory bestand lager vorrat stan magazyn zapas disponible existencias giacenza
    scorta voorraad`,
  /** Other numbers that a sheet holds. */
  other: `price cost value net netto brutto vat tax discount preis betrag wert mwst rabatt cena wartość prix montant precio
    importe prezzo importo prijs bedrag pos position line row lp poz ligne línea riga regel min max pack vpe weight
    gewicht ean date datum data year shipped delivered geliefert`,
  position: 'pos position line item lp poz',
  and: 'and plus und sowie oraz i et y e en',
  /** Beside a number, these leave open how many pieces are wanted. */
  spelled: `two three four five six seven eight nine ten twelve dozen zwei drei vier fünf sechs zehn dutzend dwa dwie trzy
    cztery pięć deux trois quatre cinq dix dos tres cuatro cinco diez tre quattro cinque dieci twee drie vijf tien`,
  pack: `box boxes pack packs carton cartons pair pairs dozen pallet pallets karton kartons paar packungen op opak boîte
    boîtes caja cajas scatola scatole doos dozen`,
  refusal: 'cancel cancelled not nicht storno stornieren anuluj nie annuler cancelar annullare annuleren niet',
  greeting: `hi hello hey dear please ok hallo moin servus geehrte bitte witam cześć dobry bonjour salut hola ciao
    buongiorno salve beste hoi goedemorgen`,
  /** A signature follows these. */
  farewell: `thanks thank thx regards cheers sincerely best danke dank gruß grüße gruss grüßen mfg vg lg pozdrawiam dziękuję
    poważaniem merci cordialement gracias saludos grazie saluti bedankt groet groeten`,
  /** These open a line of a letterhead or of an e-mail's head. */
  label: `tel telefon phone mobile mob mobil fax from to cc sent date subject von an datum gesendet betreff iban vat nip po`,
} as const;

type Topic = keyof typeof WORDS;

const wordsOf = (topics: readonly Topic[]): string[] => topics.flatMap((topic) => WORDS[topic].split(/\s+/));

/** The source of a pattern for any of these words, as they are written. */
export function anyOf(...topics: Topic[]): string {
  return `(?:${wordsOf(topics).join('|').replaceAll('.', '\\.')})`;
}

export function wordIn(...topics: Topic[]): RegExp {
  return new RegExp(`(?<![\\p{L}\\d-])${anyOf(...topics)}(?![\\p{L}\\d-])`, 'iu');
}

/** A header that consists of such words, in any order. */
function madeOf(...topics: Topic[]): RegExp {
  return new RegExp(`^(?:${[...new Set(wordsOf(topics).map(headerKey))].join('|')}){1,4}$`);
}

/** The first that fits counts. */
const HEADERS = [
  ['other', madeOf('total')],
  ['number', madeOf('number')],
  ['unknown', madeOf('filler')],
  ['amount', madeOf('amount')],
  ['units', madeOf('unit', 'filler')],
  ['quantity', madeOf('quantity', 'unit', 'filler')],
  ['quantity', madeOf('ordered')],
  [
    'other',
    /^(?:order|bestell?|commande|pedido|ordine)(?:no|number)$|^(?:no|number)(?:de)?(?:commande|pedido|ordine)$/,
  ],
  ['ordered', madeOf('ordered', 'quantity', 'unit', 'filler')],
  ['amount', madeOf('amount', 'ordered')],
] as const;

/** `sku` names the part number beyond doubt, and `number` may name it. `other` is neither it nor the quantity. */
export type HeaderKind = (typeof HEADERS)[number][0] | 'sku';

/** The surest first. */
export const QUANTITY_KINDS: HeaderKind[] = ['ordered', 'quantity', 'units'];

export function namesNumber(kind: HeaderKind): boolean {
  return kind === 'sku' || kind === 'number';
}

const OTHER_WORD = wordIn('total', 'stock', 'other');
const LONGEST_HEADER = 60;

export function headerKind(header: string): HeaderKind {
  if (header.length > LONGEST_HEADER) return 'unknown';
  if (header.trim() === '#') return 'other';
  const inFeeds = knownHeader(header);
  if (inFeeds?.role === 'sku') return inFeeds.score === PLAIN ? 'sku' : 'number';
  const key = headerKey(header);
  const [kind] = HEADERS.find(([, pattern]) => pattern.test(key)) ?? [];
  return kind ?? (inFeeds || OTHER_WORD.test(header.replaceAll('_', ' ')) ? 'other' : 'unknown');
}
