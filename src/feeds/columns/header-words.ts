/** The words of headers, in English, German, Polish, French, Spanish, Italian, Dutch and Russian. */
import { currencyIn, headerKey } from './header-names.ts';

/** An underscore joins the words of a phrase. A word has one kind. */
const WORDS = {
  filler: 'of the de du des d l la le di del della dell van der',
  product: `product products prod item items part parts article art material spare goods catalog catalogue cat produkt artikel teil
    teile ersatzteil katalog towar towaru produktu artykułu części produit producto artículo prodotto articolo ricambio
    onderdeel товар товара изделия детали запчасти номенклатура номенклатуры каталожный по_каталогу`,
  model: 'model modell modèle modelo modello модель',
  number: 'number numbers no nr num nbr nummer numer numero n code kod codigo codice cod clave код номер',
  id: 'id identifier',
  ref: 'ref reference referencia riferimento rif referentie symbol indeks',
  sku: 'sku skus pn p_n pid opn matnr артикул',
  supplier: `supplier vendor distributor our orderable ordering lieferant lieferanten dostawcy fournisseur proveedor fornitore
    leverancier поставщика`,
  name: 'name title bezeichnung benennung bez nazwa nom désignation libellé intitulé nombre denominación nome denominazione naam benaming наименование название',
  description:
    'description descriptions desc descr kurztext short_text artikeltext beschreibung opis descripción descrizione omschrijving beschrijving описание',
  short: 'short kurz court courte corta breve korte краткое en english deutsch fr es it nl pl ru',
  long: 'long full lang longue larga estesa lange полное',
  price: 'price prices pricing preis preise cena prix tarif precio tarifa prezzo prijs цена цены',
  cost: 'cost costs kosten coût coste costo kostprijs',
  buyer: `your dealer reseller trade wholesale partner contract customer_price kundenpreis purchase purchasing buy buying jobber discounted ihr
    händler einkauf einkaufs ek hek twoja zakupu hurtowa achat revendeur votre compra distribuidor mayorista acquisto
    rivenditore ingrosso inkoop uw ваша оптовая опт закупочная закупки дилерская`,
  list: 'list listen liste gpl lp katalogowa lista listino catalogus прайс',
  selling: 'sale sales sell selling verkauf verkaufs vk sprzedaży vente venta vendita verkoop продажи',
  retail: `retail msrp rrp srp street consumer end_user public uvp evp endkunden detaliczna pvp pvc ppc conseillé público pubblico
    advies consumenten розничная розница ррц`,
  net: `net nett netto neto ht hors_taxe hors_taxes ex excl excluding without w_o exkl zzgl ohne bez sin senza esclusa escl без`,
  gross: 'gross brutto bruto brut lordo ttc inc incl including with inkl mit z con incluido inclusa ivato с',
  tax: 'vat tax gst mwst ust tva iva btw ндс',
  currency: 'currency curr ccy währung waluta devise monnaie moneda divisa valuta munt валюта',
  per: 'per pro je par por za за',
  unit: `unit units each ea pc pcs piece pieces stk stck stück einzel szt jednostkowa unitaire unité unités unitario unidad unidades
    uds pz pezzi stuk stuks шт ед единицу`,
  basis: 'basis base einheit eenheid uom',
  priceUnit: 'pe peh jednostka_ceny unité_de_prix unidad_de_precio unità_di_prezzo единица_цены',
  from: 'from ab od dès à_partir desde da vanaf от',
  to: 'to',
  break: 'break breaks tier scale staffel próg palier tramo escalado scaglione',
  minimum: 'min minimum mindest minimal minimalna minima minimo minimale мин минимальная минимальное',
  moq: 'moq',
  order: 'order bestell commande pedido ordine bestel zamówienia заказа',
  quantity:
    'quantity quantities qty qnty menge anzahl ilość quantité qté cantidad cant quantità qtà q_tà aantal hoeveelheid количество кол кол_во',
  stock: `stock stocks in_stock en_stock inventory inv on_hand qoh soh bestand bestände vorrat auf_lager stan stan_magazynowy zapas existencia
    existencias inventario giacenza giacenze esistenza voorraad op_voorraad остаток остатки в_наличии на_складе`,
  available: `available avail avl availability free atp unrestricted sellable verfügbar verfügbare verfügbarer verfügbarkeit frei_verwendbar frei
    freier dostępna dostępne dostępny dostępność disponible disponibles dispo disponibilité disponibilidad disponibile
    disponibilità beschikbaar beschikbare vrije наличие доступно свободный свободно`,
  total: 'total gesamt razem totale totaal всего итого общий',
  level: 'level count balance physical actual',
  current: 'current aktuell aktuelle aktueller aktualna aktualny actuel actuelle attuale huidige текущий текущая',
  warehouse:
    'warehouse whse whs wh depot lager magazyn magazynu entrepôt almacén bodega magazzino deposito magazijn склад склада',
  site: 'branch plant site store werk filiale niederlassung oddział agence magasin sucursal vestiging филиал',
  location:
    'location loc storage sloc ort standort lokalizacja emplacement ubicación ubicazione locatie место_хранения',
  bin: `bin shelf rack slot platz fach regal regał półka casier scaffale ячейка стеллаж lot batch serial date_code dc pallet charge chargen serien
    partia partii lote lotto partij партия серия`,
  status: 'status statut estado stato статус',
  lifecycle:
    'lifecycle life_cycle lebenszyklus cycle_de_vie ciclo_de_vida ciclo_di_vita levenscyclus marketing stage phase',
  replacement: `replacement replacements repl replaced_by replaced_with replace_with replace_by superseded_by superceded_by superseded_to
    superseding supersede_to supersedes_to successor successors migration migrate_to follow_up nachfolger nachfolge folge ersatz ersetzt_durch następca
    remplacement remplaçant remplaçante remplacé_par remplacée_par successeur sustituto sustituido_por reemplazo reemplazado_por sucesor
    sostituto sostitutivo sostituito_da successore opvolger vervanger vervangend vervangende vervangen_door замена замены заменен_на`,
  new: 'new neu neue neuer nowy nouveau nouvelle nouvel nuevo nueva nuovo nieuw nieuwe новый',
  recommended: 'recommended suggested direct empfohlener empfohlene sugerowana recomendado consigliato рекомендуемая',
  replaces:
    'replaces supersedes predecessor vorgänger remplace sustituye_a reemplaza_a sostituisce vervangt voorganger заменяет',
  old: `old previous prev prior former legacy alt alte alter bisherige stary poprzedni ancien ancienne antiguo antigua anterior vecchio
    precedente oud oude старый`,
  ended:
    'obsolete discontinued eol eos eox end_of_life end_of_sale affected existing original replaced auslauf abgekündigter',
  superseded: 'superseded superceded supersession supercession',
  category: 'category kategorie catégorie categoría categorie famille familia famiglia категория',
  type: 'type tipo тип',
  brand: 'brand marque marca merk бренд марка',
  maker: 'manufacturer mfr mfg manuf hersteller fabricant fabricante produttore fabrikant производитель',
  amount:
    'amount amt value rate betrag wert wartość montant valeur importe valor importo valore bedrag waarde сумма стоимость',
  /** With one of these, a column is none of the fields, and its header names no warehouse. */
  other: `customer cust kunden client cliente klant max maximum pack package packaging packing case box carton inner outer reel multiple
    increment spq vpe verpackung verpackungs colis caja confezione opakowanie упаковке упаковка date datum data fecha дата day days week weeks month
    year time lead eta next last due future expected incoming inbound transit allocated alloc reserved committed backorder
    backordered back bo ordered open purchased sold shipped received returned damaged blocked quarantine inspection required needed
    used reorder safety target threshold low opening closing start end begin avg average turnover turns age cover
    reserviert bestellt melde sicherheits soll gesperrt zulauf réservé reservado riservato gereserveerd резерв weight gewicht poids peso вес
    length width height size volume discount rabatt remise descuento sconto korting скидка margin markup change diff difference
    variance adjustment out group gruppe class flag indicator is has use manage tracker policy url image note notes comment reason
    core deposit freight shipping surcharge extended ext line page row pos position hs tariff commodity country
    jan feb mar apr may jun jul aug sep oct nov dec january february march april june july august september october november december`,
} as const;

export type WordKind = keyof typeof WORDS | 'money' | 'digits' | 'year' | 'unknown';

export interface Word {
  kind: WordKind;
  /** As it is written, where the word is a whole one. */
  text: string;
}

const KINDS = new Map(
  Object.entries(WORDS).flatMap(([kind, words]) =>
    words.split(/\s+/).map((word) => [headerKey(word), kind as WordKind]),
  ),
);
const BEGINNINGS = new Set([...KINDS.keys()].flatMap((key) => Array.from(key, (_, at) => key.slice(0, at + 1))));

/** Signs that stand for words. */
const SIGNS: [RegExp, string][] = [
  [/\d+([.,]\d+)? ?%/g, ' '],
  [/(?<=\d)[.,' ](?=\d{3}(?!\d))/g, ''],
  [/(\d+) ?(?:\+|[-–] ?\d+)|(?:>=|≥|@) ?(\d+)/g, ' from $1$2 '],
  [/[#№]|n[°º]/gi, ' no '],
  [/(?<=\p{L}{4}) ?\/ ?/gu, ' per '],
  [/[%?]/g, ' flag '],
];
const TOKEN =
  /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}{2}\p{Ll}(?!\p{L})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{L}+|\d+|\p{Sc}/gu;
/** Other short words would be found inside too many names. */
const SHORT_IN_COMPOUNDS = /^(?:nr|no|id|pn|ek|vk)$/;
const LONGEST = 60;
/** Records bring the same keys again and again, in ever other company. */
const remembered = new Map<string, readonly Word[]>();
const MOST_REMEMBERED = 10_000;

/** The fewest words that make up the header. Compounds such as `Einkaufspreis` and `UNITCOST` are taken apart. */
export function wordsIn(header: string): readonly Word[] {
  if (header.length > LONGEST) return [];
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  const words = remembered.get(header) ?? takenApart(header);
  remembered.set(header, words);
  return words;
}

function takenApart(header: string): Word[] {
  const tokens =
    SIGNS.reduce((text, [sign, word]) => text.replace(sign, word), header.normalize('NFC')).match(TOKEN) ?? [];
  const keys = tokens.map(headerKey);
  const words: Word[] = [];
  for (let at = 0; at < tokens.length; ) {
    const length = phraseLength(keys, at);
    const [text, key] = [tokens.slice(at, at + length).join(' '), keys.slice(at, at + length).join('')];
    const kind = KINDS.get(key) ?? kindOfFigure(text);
    words.push(...(kind ? [{ kind, text }] : (compoundOf(key) ?? [{ kind: 'unknown' as const, text }])));
    at += length;
  }
  return words;
}

/** How many tokens the longest known phrase has that begins there, or 1. */
function phraseLength(keys: readonly string[], start: number): number {
  let [length, phrase] = [1, ''];
  for (let at = start; at < keys.length && keys[at] !== ''; at++) {
    phrase += keys[at];
    if (!BEGINNINGS.has(phrase)) break;
    if (KINDS.has(phrase)) length = at + 1 - start;
  }
  return length;
}

function kindOfFigure(text: string): WordKind | undefined {
  if (/^\d+$/.test(text)) return /^20(?!00)\d\d$/.test(text) ? 'year' : 'digits';
  return /^\p{Sc}$/u.test(text) || currencyIn(text) ? 'money' : undefined;
}

function compoundOf(key: string): Word[] | undefined {
  const best: (Word[] | undefined)[] = [[]];
  for (let start = 0; start < key.length; start++) {
    const before = best[start];
    for (let end = start + 1; before && end <= key.length && BEGINNINGS.has(key.slice(start, end)); end++) {
      const text = key.slice(start, end);
      const kind = text.length > 2 || SHORT_IN_COMPOUNDS.test(text) ? KINDS.get(text) : undefined;
      if (kind && before.length + 1 < (best[end]?.length ?? Infinity)) best[end] = [...before, { kind, text }];
    }
  }
  return best[key.length];
}
