import type { Status } from '../../model/schemas/index.ts';
import { headerKey } from '../columns/header-names.ts';
import { isBlankMark, unknownWord } from './cell.ts';
import { phrasebook } from './phrases.ts';

interface StatusWord {
  status: Status;
  /** The word is a stage of a life cycle, which says more than the status, and so is kept. */
  isStage: boolean;
}

const meaningOf = phrasebook<StatusWord>(
  [
    { status: 'active', isStage: false },
    `active, available, current, enabled, live, new, published, unlisted, in stock, out of stock, A, Y, yes, true, 1,
    production, in production, mass production, volume production, full production, released, orderable, aktiv, lieferbar,
    verfügbar, neu, Serie, ja, aktywny, dostępny, nowość, tak, actif, disponible, nouveau, commercialisé, oui, activo,
    vigente, nuevo, sí, attivo, disponibile, nuovo, actief, leverbaar, beschikbaar, nieuw, активен, активный, действующий,
    в наличии, новинка, да,
    ativo, disponível, sim, активний, в наявності, так, aktivní, skladem, novinka, ano`,
  ],
  [
    { status: 'active', isStage: true },
    `NRND, NRFND, NFND, not recommended for new designs, not recommended for new design, not recommended, not for new designs,
    not for new design, last time buy, LTB, lifetime buy, life buy, last buy, last order, last time order, final order,
    phase out, phasing out, run out, sell out, sell off, closeout, clearance, while stocks last, while supplies last,
    to be discontinued, EOL announced, end of life announced, end of sale announced, mature, active mature, classic, legacy,
    limited, preview, preliminary, preproduction, prerelease, sampling, announced, introduction, phase in, new product,
    coming soon, preorder, backorder, special order, made to order, non-stock, Auslauf, im Auslauf, Auslaufartikel,
    Auslaufmodell, Auslauftyp, auslaufend, läuft aus, Abverkauf, Ausverkauf, Restposten, Restbestand, Neuheit,
    solange Vorrat reicht, nicht für Neuentwicklungen, wycofywany, wyprzedaż, do wyczerpania zapasów, fin de série,
    déstockage, jusqu'à épuisement, jusqu'à épuisement du stock, a extinguir, liquidación, hasta agotar existencias,
    hasta fin de existencias, ad esaurimento, in esaurimento, fine serie, uitlopend, uitloop, op=op, распродажа,
    снимается с производства, под заказ,
    розпродаж, під замовлення, doprodej, výprodej, na objednávku, sob encomenda`,
  ],
  [
    { status: 'discontinued', isStage: false },
    `discontinued, disc, inactive, obsolete, disabled, retired, archived, draft, deleted, superseded, superceded,
    replaced, end of life, EOL, NLA, no longer available, D, N, no, false, 0, obs, withdrawn, cancelled, canceled,
    phased out, out of production, no longer manufactured, inaktiv, ausgelaufen, eingestellt, abgekündigt, entfallen,
    ersetzt, nicht mehr lieferbar, gelöscht, obsolet, nein, nieaktywny, wycofany, archiwalny, nie, inactif, arrêté, supprimé,
    remplacé, fin de vie, non, inactivo, descatalogado, descontinuado, discontinuado, obsoleto, baja, sustituido, inattivo,
    fuori produzione, fuori catalogo, sostituito, inactief, vervallen, vervangen, niet meer leverbaar, nee, неактивен,
    снят, снят с производства, снято с производства, архив, нет,
    inativo, fora de linha, não, неактивний, знято з виробництва, ні, neaktivní, ukončeno, vyřazeno,
    prodej ukončen, ne`,
  ],
  [
    { status: 'discontinued', isStage: true },
    'end of sale, EOS, end of support, end of service life, EOSL, end of production, last time ship',
  ],
);

/** How headers begin that ask whether a part has ended, without spaces and accents. */
const ENDED = new RegExp(
  `^(?:is)?(?:${`discont obsol eol endoflife ina[ck]tiv ausgelaufen abgek eingestellt wycof arrete descatal descont
    fuoriprod foradelinha vervallen снят знят ukoncen vyrazen`.replace(/\s+/g, '|')})`,
);

export function asksIfEnded(header: string): boolean {
  return ENDED.test(headerKey(header));
}

/** What an answer under such a header means. */
export const statusOfAnswer = phrasebook<Status>(
  ['discontinued', 'yes, Y, true, 1, X, ja, J, tak, oui, sí, sim, да, так, ano'],
  ['active', 'no, N, false, 0, nein, nie, non, nee, não, нет, ні, ne'],
);

export function statusWordOf(text: string): StatusWord | undefined {
  if (isBlankMark(text)) return undefined;
  const word = meaningOf(text) ?? agreedBy(text.split(/[(),;/]| [-–] /).filter((part) => part.trim() !== ''));
  if (word !== undefined) return word;
  throw unknownWord('status', text, 'is unknown; write active or discontinued, or say which it is', 'STATUS');
}

/** `Active (NRND)`. */
function agreedBy(parts: readonly string[]): StatusWord | undefined {
  const [status, other] = parts.length < 2 ? [] : [...new Set(parts.map((part) => meaningOf(part.trim())?.status))];
  const areAllKnown = parts.every((part) => meaningOf(part.trim()));
  return status && areAllKnown && other === undefined ? { status, isStage: true } : undefined;
}
