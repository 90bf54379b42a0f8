/**
 * Recognises the column headers of other numbers. This is in the model, and not with the feed readers, because the
 * attributes of items in format 1 are read by the same names.
 */
import type { NumberKind } from '../schemas/index.ts';
import { NUMBER_KINDS } from '../schemas/products.ts';

const HEADERS: Record<NumberKind, string> = {
  ean: `EAN, European Article Number, GTIN, UPC, UPC-A, EAN/UPC, UPC/EAN, EAN/GTIN, GTIN/EAN, Barcode, Variant Barcode,
    GTIN UPC EAN or ISBN, Meta: _global_unique_id, Meta: _wpm_gtin_code, Strichcode, Kod kreskowy, Kody kreskowe,
    Code-barres, Code barre, Code EAN, Gencod, Código de barras, Código EAN, Codice a barre, Codice EAN, Streepjescode, Штрихкод,
    Cód. barras, Código barras, Čárový kód, EAN kód, Barkod`,
  oe: `OE, OEM, OEN, OE/OEM, OE Ref, OEM Ref, OE Reference, OEM Reference, Original Number, Original Part Number,
    Cross Reference, Cross Ref, XRef, Originalnummer, Originalteilenummer, Vergleichsnummer, Vergleichsnummern,
    Vergleichsnr, OE-Vergleichsnummer, OE-Referenz, Numer oryginalny, Numery oryginalne, Numer oryginału`,
  mpn: `MPN, Manufacturer Part Number, Manufacturer Part No, Manufacturer Part, Manufacturer Number, Manufacturer No,
    Manufacturer Code, Manufacturer SKU, Mfr Part Number, Mfr Part No, Mfr Part, Mfr No, Mfr PN,
    Mfg Part Number, Mfg Part No, Mfg Part, Mfg No, Mfg PN, Google Shopping / MPN,
    Herstellernummer, Herstellernr, Herstellerartikelnummer, Herstellerartikelnr, Herstellerteilenummer,
    Kod producenta, Numer producenta, Nr producenta, Numer katalogowy producenta,
    Référence fabricant, Réf fabricant, Referencia fabricante, Ref fabricante, Codice produttore, Fabrikantcode, Fabrikantscode,
    Артикул производителя, Код производителя, Артикул виробника, Код виробника, Kód výrobce, Código do fabricante,
    Código fabricante, Cód. fabricante`,
  alternative: `Alternative, Alternate, Substitute, Interchange, Equivalent, Alt Part Number, Alt Part No, Alt SKU,
    Alternative SKU, Alternativen, Alternativartikel, Alternativnummer, Alternative Artikelnummer,
    Zamiennik, Zamienniki`,
};

/** Words and digits that may come before or after any header, as in `Numer OE`, `OEM Part No`, `OE 2` or `EAN13`. */
const BEFORE = /^(?:numery?|nr|kody?)/;
const AFTER = /(?:part)?(?:number|nummern?|num|no|nr|code)?$/;
const PLURAL_OR_COUNT = /s?\d{0,3}$/;
const LONGEST = 50;

const KINDS = new Map(
  NUMBER_KINDS.flatMap((kind) => HEADERS[kind].split(',').map((name) => [headerKey(name), kind] as const)),
);

/** A header without its case, spaces, punctuation and accents. */
export function headerKey(header: string): string {
  return header
    .toLowerCase()
    .normalize('NFKD')
    .replaceAll('ł', 'l')
    .replaceAll('ı', 'i')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

export function numberKindOf(header: string): NumberKind | undefined {
  if (header.length > LONGEST) return undefined;
  const key = headerKey(header).replace(PLURAL_OR_COUNT, '');
  return KINDS.get(key) ?? KINDS.get(key.replace(AFTER, '')) ?? KINDS.get(key.replace(BEFORE, ''));
}
