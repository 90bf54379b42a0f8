/** The words of orders that are written as lines or letters, in English, German, Polish, French, Spanish, Italian and Dutch. */

const WORDS = {
  quantity: `quantity quantities qty qnty quant menge anzahl anz ilość ilosc liczba quantité quantite qté qte cantidad cant
    quantità quantita qtà qta q.tà aantal hoeveelheid count`,
  unit: `pcs pc pieces piece units unit ea each off stk stck st stück stueck stückzahl szt sztuk sztuki sztuka pièces pièce
    pces unités uds ud unidades piezas pz pezzi stuks stuk`,
  /** A figure before one of these is a size or a time. */
  measure: `mm cm kg g l ml v w ah h am pm uhr day days week weeks tag tage tagen wochen dni jours semaines
    volt watt inch zoll january february march april june july august september october november december januar februar märz
    juni juli oktober dezember janvier février mars avril juin juillet août septembre octobre novembre décembre`,
  /** These head a sheet's column that says what its quantities count. */
  unitHeader: 'unit uom um u/m einheit mengeneinheit me jm j.m. jednostka unité unite unidad unità eenheid',
  /** A bare figure after one of these is a quantity. */
  request: `need needs want like send take get also please brauche brauchen benötigen bestellen bitte noch uns proszę
    potrzebuję besoin faut faudrait envoyer necesito servono graag ps`,
  of: 'of the de du des di von vom van',
  /** "2 seals for WP-1100" orders no WP-1100. */
  purpose: 'for für fuer pour dla para per voor',
  stock: `stock hand have left available inventory bestand lager vorrat stan magazyn zapas disponible existencias giacenza
    scorta voorraad`,
  position: 'pos position line item lp poz',
  and: 'and plus und sowie oraz i et y e en',
  /** Beside a number, these leave open how many pieces are wanted. */
  spelled: `two three four five six seven eight nine ten twelve dozen zwei drei vier fünf sechs zehn dutzend dwa dwie trzy
    cztery pięć deux trois quatre cinq dix dos tres cuatro cinco diez tre quattro cinque dieci twee drie vijf tien`,
  pack: `box boxes pack packs carton cartons pair pairs dozen pallet pallets bag bags roll rolls case cases beutel rolle rollen vpe packung karton kartons paar packungen op opak paire paires lot lots sachet sachets boîte
    boîtes caja cajas scatola scatole doos dozen dz doz dutzend hundred thousand hundert tausend cents mille`,
  refusal: 'cancel cancelled not nicht storno stornieren anuluj nie annuler cancelar annullare annuleren niet',
  greeting: `hi hello hey dear please ok hallo moin servus geehrte bitte witam cześć dobry bonjour salut hola ciao
    buongiorno salve beste hoi goedemorgen`,
  /** A signature follows these. */
  farewell: `thanks thank thx regards cheers sincerely best danke dank gruß grüße gruss grüßen mfg vg lg pozdrawiam dziękuję
    poważaniem merci cordialement gracias saludos grazie saluti bedankt groet groeten`,
  /** These open a line of a letterhead or of an e-mail's head. */
  label: `tel telefon phone mobile mob mobil fax from to cc sent date subject von an datum gesendet betreff iban vat nip po
    order account customer invoice bestellung auftrag kundennummer rechnung zamówienie commande client facture`,
  /** These open the head of an e-mail, or end the line that brings in a quotation. */
  sender: 'from von de od da van',
  wrote: 'wrote schrieb écrit napisał napisała escribió scritto schreef',
} as const;

type Topic = keyof typeof WORDS;

/** The source of a pattern for any of these words, as they are written. */
export function anyOf(...topics: Topic[]): string {
  const words = topics.flatMap((topic) => WORDS[topic].split(/\s+/));
  return `(?:${words.join('|').replaceAll('.', '\\.')})`;
}

export function wordIn(...topics: Topic[]): RegExp {
  return new RegExp(`(?<![\\p{L}\\d-])${anyOf(...topics)}(?![\\p{L}\\d-])`, 'iu');
}
